/**
 * The {@code fast-start} shortcut.
 *
 * <p>A class-data archive and JIT flags must be on a JVM's command line, and the right ones depend
 * on that JVM's own class path, JDK and flags, which a build tool keeps to itself. So the agent,
 * which can see all three, starts the same program again with them added, and waits for it.
 *
 * <p>The program sees the same arguments, streams, system properties and class path order. Its
 * process id and JVM flags differ.
 */
package dev.touchpaper.engine.start;
