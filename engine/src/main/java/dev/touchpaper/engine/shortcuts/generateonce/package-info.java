/**
 * The {@code generate-once} shortcut. Every task generates the source of its row converters again,
 * only to find it in Spark's cache of compiled code.
 *
 * <p>Nothing observable changes because only projections that merely copy columns are remembered.
 * What their code does follows from the columns' positions, types and nullability alone, and each
 * caller still gets a new instance of it.
 */
package dev.touchpaper.engine.shortcuts.generateonce;
