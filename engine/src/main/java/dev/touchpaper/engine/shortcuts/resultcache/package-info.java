/**
 * The {@code result-cache} shortcut. Between two commits, nearly all of a suite's queries are the
 * same queries on the same rows. The test still builds its plans, Spark analyzes them, and the
 * Dataset's own deserializer reads the rows; only the work from an analyzed plan to its rows is
 * remembered.
 *
 * <p>No result changes, because a query is reused only if it is a pure function of its key. {@link
 * dev.touchpaper.engine.shortcuts.resultcache.QueryKey} declines whatever it cannot show to be so,
 * and a failure is never stored.
 *
 * <p>Nothing else that a test sees changes, because a query that anybody could be watching is
 * executed, and one that was reused is executed after all as soon as a test looks for what its
 * execution would have left behind. {@link dev.touchpaper.engine.shortcuts.resultcache.History}
 * does that, and marks the entry so that later runs execute the query in its proper place.
 */
package dev.touchpaper.engine.shortcuts.resultcache;
