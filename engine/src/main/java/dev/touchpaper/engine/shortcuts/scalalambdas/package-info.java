/**
 * The {@code scala-lambdas} shortcut. The JDK makes each instance of a capturing lambda through a
 * native call, which only C2 removes, and Catalyst makes millions of them in code that never gets
 * that far.
 *
 * <p>Nothing observable changes because a lambda's class is what the JDK would have made (hidden,
 * with a name of the same form and the same interfaces, fields and serialized form), plus a static
 * method that says {@code new}. Any lambda that needs more than that is left to the JDK.
 */
package dev.touchpaper.engine.shortcuts.scalalambdas;
