/**
 * The {@code fast-start} shortcut.
 *
 * <p>A class-data archive and JIT flags must be on a JVM's command line, and the right ones depend
 * on that JVM's own class path, JDK and flags, which a build tool keeps to itself. So the agent,
 * which can see all three, replaces its JVM with one that has them added, before the program has
 * started.
 *
 * <p>The process is the same, so the program has the id, parent, environment, descriptors and
 * signals that it would have had. It sees the same arguments, system properties and class path
 * order. Its JVM flags differ.
 */
package dev.touchpaper.engine.start;
