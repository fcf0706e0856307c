/**
 * The {@code case-table} shortcut. The first {@code upper}, {@code lower} or {@code initcap} on
 * Spark 4 builds a table by running ICU's word breaker on each of 1.1 million code points.
 *
 * <p>Nothing observable changes because ICU itself says which few thousand of them have a title
 * case at all; the others map to themselves, and the table leaves those out.
 */
package dev.touchpaper.engine.shortcuts.casetable;
