package dev.touchpaper.assertions;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** One stock session for all of this module's tests. */
final class LocalSpark {
  static final SparkSession SPARK =
      SparkSession.builder()
          .master("local[2]")
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.log.level", "OFF")
          .config("spark.ui.enabled", false)
          .config("spark.sql.adaptive.enabled", false)
          .config("spark.sql.codegen.wholeStage", false)
          .config("spark.sql.session.timeZone", "UTC")
          .config("spark.sql.shuffle.partitions", 1)
          .config("spark.sql.warehouse.dir", "target/warehouse")
          .getOrCreate();

  private LocalSpark() {}

  static Dataset<Row> table(String text) {
    return TestData.table(SPARK, text);
  }

  /** A table on one line: the header, and then the rows, without their outer bars. */
  static String text(String header, String... rows) {
    return Stream.concat(Stream.of(header), Stream.of(rows))
        .map(line -> "| " + line + " |")
        .collect(joining("\n"));
  }

  static boolean isAtLeast(String version) {
    return SPARK.version().compareTo(version) >= 0;
  }
}
