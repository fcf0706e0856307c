/**
 * The {@code plan-strings} shortcut. At each adaptive step Spark renders the whole plan as text,
 * for an event that the next step's replaces.
 *
 * <p>Nothing observable changes because the text is left out only while Spark's status store is its
 * sole reader, and that keeps only an execution's last. Meanwhile the store has an earlier text, as
 * it does whenever its queue lags. An execution that ends before its plan is final has its text
 * rendered as it ends.
 */
package dev.touchpaper.engine.shortcuts.planstrings;
