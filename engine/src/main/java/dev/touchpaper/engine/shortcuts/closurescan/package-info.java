/**
 * The {@code closure-scan} shortcut. For every closure, Spark unpacks and parses the whole class
 * that declares it, to see whether the closure has a {@code return} statement.
 *
 * <p>Nothing observable changes because the answer depends only on the class file and the method's
 * name. Only "no" is remembered, so a closure that has one fails each time, in Spark's own code.
 */
package dev.touchpaper.engine.shortcuts.closurescan;
