/**
 * The {@code task-copy} shortcut: tasks, closures and small results go from thread to thread in the
 * compact form of {@link dev.touchpaper.engine.serial}, in place of Java serialization.
 *
 * <p>Nothing observable changes because that form gives each task the copy that Java serialization
 * would. A graph with anything out of the ordinary (a class that is not serializable, a user's own
 * {@code writeObject} or accumulator, a class that tasks may not see) is left whole to Java
 * serialization, and so throws what Spark would throw.
 */
package dev.touchpaper.engine.shortcuts.taskcopy;
