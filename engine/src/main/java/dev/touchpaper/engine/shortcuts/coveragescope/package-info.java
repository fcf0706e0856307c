/**
 * The {@code coverage-scope} shortcut. Unless it is told otherwise, JaCoCo puts probes into every
 * class that loads, although a report covers only the project's. Instrumenting Spark and Scala
 * takes seconds, and the probes then slow all that they do.
 *
 * <p>No report changes because a class is left alone only if it belongs to a well-known public
 * library and its jar was downloaded. A project's own class in one of Spark's packages, or a module
 * that was built on this machine, is instrumented as ever.
 */
package dev.touchpaper.engine.shortcuts.coveragescope;
