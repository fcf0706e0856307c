/**
 * Assertions on Spark Datasets ({@link dev.touchpaper.assertions.SparkAssertions}) and ways to
 * write their data ({@link dev.touchpaper.assertions.TestData}).
 *
 * <p>One jar serves every Spark and Scala, so nothing here may call a method whose signature has a
 * Scala {@code Seq} in it.
 */
package dev.touchpaper.assertions;
