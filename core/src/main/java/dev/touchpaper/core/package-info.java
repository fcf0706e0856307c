/**
 * What every part of Touchpaper shares. It knows nothing of Spark, and is shipped inside the
 * engine's jar. Nothing here is public API.
 */
package dev.touchpaper.core;
