/**
 * The {@code row-encoders} shortcut. Each DataFrame builds the expressions that convert its rows,
 * and one that is collected then runs the whole analyzer on them.
 *
 * <p>Nothing observable changes because an encoder is immutable, and follows from what it is
 * remembered by: the schema, with its metadata, and the SQL settings. A resolved one also goes by
 * the columns that it is bound to, which it refers to by position alone. Failures are not
 * remembered, and neither is anything that other code has a hand in: a user-defined type, or an
 * analyzer with a rule that is not Spark's. Only the counts of the rules' runs are lower.
 *
 * <p>A remembered encoder uses up as many expression ids as making it did. Later ids decide which
 * expressions collide in Spark's hash tables, and so which branches of a custom expression's {@code
 * equals} a coverage report shows.
 *
 * <p>An encoder of arrays or maps has loop variables with ids of their own. Two plans that shared
 * those could be taken for the same plan, so each DataFrame still builds such an encoder. Its
 * resolved form is shared, since that never becomes part of a plan.
 */
package dev.touchpaper.engine.shortcuts.rowencoders;
