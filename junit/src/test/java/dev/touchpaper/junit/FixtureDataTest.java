package dev.touchpaper.junit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** A fixture is what its builder returned, in memory and in files. */
@SparkTest
class FixtureDataTest {
  static Dataset<Row> small(SparkSession spark) {
    return rows(spark, 10);
  }

  static Dataset<Row> large(SparkSession spark) {
    return rows(spark, Scenario.TOO_MANY_FOR_MEMORY);
  }

  /** Later partitions are larger, and Spark reads the largest file first. */
  private static Dataset<Row> rows(SparkSession spark, int count) {
    return spark
        .range(0, count, 1, 4)
        .selectExpr(
            "id",
            "array(named_struct('n', id)) nested",
            "repeat(md5(string(id)), int(id / 2500)) padding",
            "date'1582-10-10' day");
  }

  @Test
  void inMemory(SparkSession spark, @Fixture("small") Dataset<Row> fixture) {
    assertIsLike(fixture, small(spark));
  }

  @Test
  void inFiles(SparkSession spark, @Fixture("large") Dataset<Row> fixture) {
    assertIsLike(fixture, large(spark));
  }

  private static void assertIsLike(Dataset<Row> fixture, Dataset<Row> built) {
    assertThat(fixture.schema().json()).isEqualTo(built.schema().json());
    assertThat(fixture.select("id").as(Encoders.LONG()).collectAsList())
        .isEqualTo(LongStream.range(0, built.count()).boxed().toList());
    assertThat(fixture.selectExpr("string(day)").first().getString(0)).isEqualTo("1582-10-10");
  }
}
