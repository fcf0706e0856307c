/**
 * The engine's public API. Its subpackages are internal: they are public only where Spark's patched
 * classes or Touchpaper's other modules must reach them, and may change in any release.
 */
package dev.touchpaper.engine;
