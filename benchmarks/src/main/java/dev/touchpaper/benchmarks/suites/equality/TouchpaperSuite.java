package dev.touchpaper.benchmarks.suites.equality;

import static dev.touchpaper.assertions.SparkAssertions.assertThatDataset;

import dev.touchpaper.junit.SparkTest;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The equality tests on Touchpaper's kit. */
@SparkTest
public final class TouchpaperSuite extends EqualityTests {
  private final SparkSession spark;

  TouchpaperSuite(SparkSession spark) {
    this.spark = spark;
  }

  @Override
  SparkSession spark() {
    return spark;
  }

  @Override
  void assertSameRows(Dataset<Row> actual, Dataset<Row> expected) {
    assertThatDataset(actual).isEqualTo(expected);
  }
}
