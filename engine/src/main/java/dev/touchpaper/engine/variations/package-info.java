/**
 * The {@link dev.touchpaper.core.settings.Variation}s. Unlike a shortcut, a variation is meant to
 * be seen: it changes what Spark leaves open, and nothing that Spark promises. It works below the
 * settings, so it overrides those that a suite hard-codes, and a test still reads back what it set.
 *
 * <p>The hooks are woven into every run, so each starts by asking {@link
 * dev.touchpaper.engine.variations.ActiveVariation}, and none wraps a call that could run the
 * user's code unless its variation is on.
 */
package dev.touchpaper.engine.variations;
