/**
 * The {@code python-workers} shortcut. Spark starts a Python daemon for each context and each kind
 * of function, which imports PySpark from a zip file with no compiled code in it. Its workers then
 * read that file's index again, and collect all their garbage, around every task.
 *
 * <p>Nothing observable changes because each daemon is still Spark's own module, in a new process
 * with the environment that Spark gives it. It is forked from a process that has imported libraries
 * and has never run the user's code. A library gives way to a module of its name that the user
 * ships, and a daemon with a memory limit is started Spark's way.
 */
package dev.touchpaper.engine.shortcuts.pythonworkers;
