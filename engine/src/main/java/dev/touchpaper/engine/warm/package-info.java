/**
 * {@code touchpaper cache warm}. An archive fits one class path, JDK and set of flags, and only the
 * project's own command knows those. So that command runs, and each JVM under it that has Spark
 * runs a sample job in place of its program. It then ends with an error, so that no build tool
 * takes its tests to have passed.
 */
package dev.touchpaper.engine.warm;
