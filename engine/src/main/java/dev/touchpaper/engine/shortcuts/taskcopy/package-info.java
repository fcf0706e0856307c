/**
 * The {@code task-copy} shortcut: tasks, closures and small results go from thread to thread in a
 * compact form that only this JVM can read, in place of Java serialization.
 *
 * <p>Nothing observable changes because the form follows the Java Object Serialization
 * Specification: each task gets a fresh copy of the same object graph, with transient fields reset,
 * the same constructors run, and the same {@code writeReplace}, {@code writeObject}, {@code
 * readObject} and {@code readResolve} methods called in the same order. What it leaves out is class
 * descriptors, which are most of the cost. A graph with anything out of the ordinary (a class that
 * is not serializable, a user's own {@code writeObject}, a class that tasks may not see) is left
 * whole to Java serialization, and so throws what Spark would throw.
 */
package dev.touchpaper.engine.shortcuts.taskcopy;
