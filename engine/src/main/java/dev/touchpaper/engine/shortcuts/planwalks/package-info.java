/**
 * The {@code plan-walks} shortcut. The analyzer passes over the part of a plan that it has analyzed
 * before, but for three searches: for subqueries, for columns that no child supplies, and for calls
 * of {@code input_file_name} and its kin. Each step of a DataFrame repeats them, several times, on
 * every operator beneath it.
 *
 * <p>Nothing observable changes because an operator is immutable, and what each search finds in it
 * depends on nothing else. A search is left out only for the very object in which it has found
 * nothing before, and a search that finds nothing does nothing. The rules themselves still run, and
 * are counted.
 */
package dev.touchpaper.engine.shortcuts.planwalks;
