package dev.touchpaper.junit;

import static dev.touchpaper.assertions.SparkAssertions.assertThatDataset;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.assertions.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What must hold on any cluster. Its name keeps it from running without one. */
@SparkEndToEndTest
@SparkSettings({"spark.master=local", "spark.sql.shuffle.partitions=2"})
class OnACluster {
  static final int TESTS = 7;

  static Dataset<Long> many(SparkSession spark) {
    return spark.range(Scenario.TOO_MANY_FOR_MEMORY);
  }

  @BeforeAll
  static void forTheClass(SparkSession spark) {
    spark.range(3).createOrReplaceTempView("kept");
  }

  @Test
  void theProjectsClassesRunInAnotherProcess(SparkSession spark) {
    assertThat(SparkSession.builder().getOrCreate()).isSameAs(spark);
    // AssertJ is a jar of the project's, which the cluster does not have.
    UDF0<Long> pid = () -> org.assertj.core.util.Lists.list(ProcessHandle.current().pid()).get(0);
    Column remotePid = functions.udf(pid, DataTypes.LongType).asNondeterministic().apply();
    assertThat(spark.range(1).select(remotePid).first().getLong(0))
        .isNotEqualTo(ProcessHandle.current().pid());
  }

  @Test
  void scratchAndFixturesAreShared(
      SparkSession spark, Scratch scratch, @Fixture("many") Dataset<Long> many) {
    many.write().parquet(scratch.path("copy"));
    assertThatDataset(spark.read().parquet(scratch.path("copy")))
        .withDriverRowLimit(100)
        .isEqualTo(many);
  }

  @Test
  void tablesHoldEveryKindOfValue(SparkSession spark) {
    assertThatDataset(
            spark.sql(
                "SELECT map('a', array(1.5d)) m, struct(date'2024-01-31' d) s, timestamp'2024-01-31 09:30:00' t"))
        .isEqualTo(
            """
            | m: map<string,array<double>> | s: struct<d:date> | t: timestamp     |
            | {a: [1.5]}                   | {d: 2024-01-31}   | 2024-01-31 09:30 |
            """);
  }

  @Test
  void filesOnTheDriverAreRead(SparkSession spark, @TempDir Path folder) throws IOException {
    Path csv = Files.writeString(folder.resolve("a.csv"), "n,day\n1,2024-01-31\n");
    Path json = Files.writeString(folder.resolve("a.json"), "{\"n\": 1, \"day\": \"2024-01-31\"}");
    assertThatDataset(TestData.csv(spark, csv, "n int, day date"))
        .hasRowCount(1)
        .isEqualTo(TestData.json(spark, json, "n int, day date"));
  }

  @RepeatedTest(2)
  void startsClean(SparkSession spark) throws Exception {
    assertThat(spark.catalog().tableExists("kept")).isTrue();
    assertThat(spark.catalog().functionExists("left_udf")).isFalse();
    assertThat(spark.conf().get("spark.sql.shuffle.partitions")).isEqualTo("2");
    spark.range(1).createTempView("left_view");
    spark.range(1).write().saveAsTable("left_table");
    spark.udf().register("left_udf", (UDF0<Integer>) () -> 1, DataTypes.IntegerType);
    spark.conf().set("spark.sql.shuffle.partitions", 9);
  }

  @Test
  void isInUtc(SparkSession spark) {
    assertThat(spark.conf().get("spark.sql.session.timeZone")).isEqualTo("UTC");
  }
}
