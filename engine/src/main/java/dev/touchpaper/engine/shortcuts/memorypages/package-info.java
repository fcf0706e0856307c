/**
 * The {@code memory-pages} shortcut: Spark's memory pages are up to 64 MB, and clearing one costs
 * more than the whole of a small task.
 *
 * <p>Nothing observable changes because tasks get pages of the same sizes as before, and so spill
 * at the same points: pages that Spark has put into its own pool are only kept from the garbage
 * collector for longer. A broadcast hash table, whose pages never return to that pool and count
 * against no limit, starts on a small page, and reports the size that it would have had.
 */
package dev.touchpaper.engine.shortcuts.memorypages;
