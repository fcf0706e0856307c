/**
 * The {@code current-origin} shortcut. Catalyst keeps the place in the user's query that it is
 * working on in a thread-local, which it reads once and sets twice at every node of every walk.
 * Unless C2 has compiled it, each use of a {@link java.lang.ThreadLocal} makes a native call.
 *
 * <p>Nothing observable changes because each thread still has a value of its own, which starts as
 * Spark's would and is whatever the thread last set. Spark's variable is private, and all its uses
 * go through the one accessor that is replaced, with or without a context.
 */
package dev.touchpaper.engine.shortcuts.currentorigin;
