/**
 * JUnit tests that run in a child JVM, once on plain Spark and once with the engine. Each asserts
 * what is right, and writes down what it saw, which must be the same both times.
 */
package dev.touchpaper.conformance.probes;
