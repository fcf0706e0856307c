/**
 * Where the report listens to Spark. These hooks are always woven, so each is one check of a
 * constant when no report is asked for, and all that they know of Spark's types is in {@link
 * dev.touchpaper.engine.recording}, which is then never loaded.
 *
 * <p>Nothing observable changes: they add no listener, thread, setting or local property, return
 * what they are given, and are off the stack by the time that Spark takes a call site.
 */
package dev.touchpaper.engine.timing;
