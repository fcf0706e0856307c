/**
 * The {@code compile-once} shortcut: what Janino makes of a generated source is kept in memory,
 * across sessions, and on disk, across runs.
 *
 * <p>Nothing observable changes because Janino's output depends only on the source and on the
 * classes that it looks up. Those are recorded as it compiles, with the values of the constants
 * that it could inline, and an entry is used only if all are still the same. A source that does not
 * compile is never kept, and so fails afresh each time.
 */
package dev.touchpaper.engine.shortcuts.compileonce;
