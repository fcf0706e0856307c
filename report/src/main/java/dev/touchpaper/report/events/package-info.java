/**
 * Reads a run's events, and works out which test each belongs to.
 *
 * <p>Each process writes one file, {@code DIR/touchpaper-events/*.jsonl}, in UTF-8 with a JSON
 * object to a line. Times are microseconds since the epoch. Unknown events and fields are ignored.
 * Any process can write these three:
 *
 * <pre>
 * {"event":"process", "name":WORKER, "start":T}
 * {"event":"test", "suite":CLASS_OR_FILE, "name":NAME, "tier":"unit"|"e2e", "start":T, "end":T}
 * {"event":"line", "lines":["file.py:12", ITS_CALLERS...], "kit":BOOLEAN, "start":T}
 * </pre>
 *
 * <p>{@code process} comes first. Files with the same worker are merged; a JVM's is the variable
 * {@code TOUCHPAPER_WORKER}, or else its process id. From its start until the next one, a {@code
 * line} stands for the calls into Spark that come from no line in the JVM; {@code kit}, which is
 * optional, says that the test kit makes them. The other events are the engine's, and {@link
 * dev.touchpaper.report.events.Event} describes them.
 */
package dev.touchpaper.report.events;
