/**
 * Writes the events that a report is made from; {@code dev.touchpaper.report.events} has their
 * format.
 *
 * <p>An event holds times, counts, hashes, the names of operators and settings, and lines of code.
 * It never holds a plan's text, SQL, a path of data or a setting's value, any of which can have
 * rows or secrets in it. Only plans that Spark has made already are read.
 */
package dev.touchpaper.engine.recording;
