/**
 * The part of the {@code fast-start} shortcut that touches Spark; the rest is in {@link
 * dev.touchpaper.engine.start}.
 */
package dev.touchpaper.engine.shortcuts.faststart;
