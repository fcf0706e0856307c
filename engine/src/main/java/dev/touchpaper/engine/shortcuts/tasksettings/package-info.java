/**
 * The {@code task-settings} shortcut. Each time that code in a task asks for the SQL settings,
 * which generating code does all the time, Spark makes a new view of them, and three hash tables.
 *
 * <p>Nothing observable changes because that view cannot be modified and holds no values: it reads
 * the task's own properties whenever it is asked. Each task still has a view of its own.
 */
package dev.touchpaper.engine.shortcuts.tasksettings;
