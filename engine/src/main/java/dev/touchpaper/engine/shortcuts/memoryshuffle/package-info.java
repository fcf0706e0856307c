/**
 * The {@code memory-shuffle} shortcut: small shuffle files stay in memory.
 *
 * <p>Nothing observable changes because only the storage does. Spark's writers, serializers and
 * codecs produce the same bytes, so the sizes that steer adaptive execution are the same, and its
 * reader gets those bytes back. A file that grows large, or that is used in any way not foreseen
 * here, moves to the disk, and Spark goes on with it there.
 */
package dev.touchpaper.engine.shortcuts.memoryshuffle;
