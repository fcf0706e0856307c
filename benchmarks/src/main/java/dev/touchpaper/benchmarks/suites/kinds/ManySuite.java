package dev.touchpaper.benchmarks.suites.kinds;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.sum;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.touchpaper.benchmarks.suites.SparkSuite;
import dev.touchpaper.benchmarks.suites.Timed;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** 3,000 queries, no two with the same generated code, to show whether the later ones slow down. */
@ExtendWith(Timed.class)
class ManySuite extends SparkSuite {
  private static final int BATCH = 500;

  static Stream<Arguments> factors() {
    return IntStream.range(0, 6 * BATCH).mapToObj(n -> Arguments.of(1 + n / BATCH, n));
  }

  @ParameterizedTest(name = "batch {0} #{1}")
  @MethodSource("factors")
  void aggregates(int batch, long factor) {
    List<Row> totals =
        spark
            .range(20)
            .groupBy(col("id").mod(2))
            .agg(sum(col("id").multiply(factor)))
            .collectAsList();
    assertEquals(190 * factor, totals.stream().mapToLong(row -> row.getLong(1)).sum());
  }
}
