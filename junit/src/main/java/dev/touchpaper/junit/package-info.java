/**
 * Spark for JUnit 5 and 6: start at {@link dev.touchpaper.junit.SparkTest}.
 *
 * <p>One jar serves every Spark and Scala, so a method whose signature differs between them is
 * called through {@code AnySpark}.
 */
package dev.touchpaper.junit;
