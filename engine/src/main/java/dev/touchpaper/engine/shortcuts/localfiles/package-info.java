/**
 * The {@code local-files} shortcut: no child processes for local files. Without its native library
 * Hadoop runs {@code chmod}, {@code ls} and {@code readlink} for each file, and Spark runs {@code
 * rm} for each folder.
 *
 * <p>Nothing observable changes because NIO makes the same system calls that those programs would.
 * Where it fails, the program runs after all, and its error is the one that a test sees.
 */
package dev.touchpaper.engine.shortcuts.localfiles;
