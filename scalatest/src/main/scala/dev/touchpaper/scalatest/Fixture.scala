package dev.touchpaper.scalatest

import org.apache.spark.sql.{Dataset, SparkSession}

/**
 * A Dataset that is built on first use, and outlasts resets and restarts. Keep it in an `object` to
 * share it between suites. Its builder may use other fixtures, and runs without the test's
 * settings.
 */
final class Fixture[T] private (build: SparkSession => Dataset[T]) {
  def apply(): Dataset[T] = {
    val scope = Turns.current("A fixture")
    val spark = scope.session()
    scope.fixture(this, () => build(spark)).asInstanceOf[Dataset[T]]
  }
}

object Fixture {
  def apply[T](build: SparkSession => Dataset[T]): Fixture[T] = new Fixture(build)
}
