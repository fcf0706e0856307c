/**
 * The {@code bookkeeping} shortcut: work that Spark does for log lines and counters, many times for
 * each query, whether or not anybody reads them.
 *
 * <p>Nothing observable changes because each value is the same whenever it is read: loggers are
 * looked up once, rule counters are added up when they are asked for, a call site is made from only
 * the frames that Spark would have kept, and the only events held back are those that the one
 * listener in their queue does not handle.
 */
package dev.touchpaper.engine.shortcuts.bookkeeping;
