/**
 * A compact stand-in for Java serialization, which only the JVM that wrote it can read.
 *
 * <p>It follows the Java Object Serialization Specification: a reader gets a fresh copy of the same
 * object graph, with transient fields reset, the same constructors run, and the same {@code
 * writeReplace}, {@code writeObject}, {@code readObject} and {@code readResolve} methods called in
 * the same order. What it leaves out is class descriptors, which are most of the cost.
 *
 * <p>The writer may give up part of the way through a graph, and the caller then serializes all of
 * it in Java's way. So the writer calls only those methods that can run twice to no effect.
 */
package dev.touchpaper.engine.serial;
