/**
 * What each test class used: classes, resources, data files, folder listings and environment
 * variables. {@link dev.touchpaper.daemon.usage.JdkHooks} sees them all in the JDK, so Spark's own
 * reads count, and the project's classes run as they were compiled.
 */
package dev.touchpaper.daemon.usage;
