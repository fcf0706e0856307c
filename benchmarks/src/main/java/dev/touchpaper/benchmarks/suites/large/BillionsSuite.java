package dev.touchpaper.benchmarks.suites.large;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.sum;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.touchpaper.benchmarks.suites.SparkSuite;
import dev.touchpaper.benchmarks.suites.Timed;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The job that loses most without C2. */
@ExtendWith(Timed.class)
class BillionsSuite extends SparkSuite {
  @Test
  @DisplayName("The large test")
  void aggregatesBillionsOfRows() {
    long rows = 2_500_000_000L;
    Row result = spark.range(rows).agg(sum(col("id").mod(1000)), max("id")).first();
    assertEquals(RowFactory.create(rows / 1000 * 499_500, rows - 1), result);
  }
}
