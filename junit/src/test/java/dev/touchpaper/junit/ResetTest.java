package dev.touchpaper.junit;

import static dev.touchpaper.assertions.SparkAssertions.assertThatDataset;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;

/** Each repetition checks that Spark is clean, and then makes a mess of it. */
@SparkTest
class ResetTest {
  private static Dataset<Long> cachedByClass;

  ResetTest(SparkSession spark) throws Exception {
    spark.range(1).createTempView("from_constructor");
  }

  @BeforeAll
  static void forTheClass(SparkSession spark) {
    spark.range(3).createOrReplaceTempView("kept");
    spark.sql("CREATE TABLE kept_table (id long) USING json");
    spark.udf().register("kept_udf", (UDF1<Integer, Integer>) n -> n + 1, DataTypes.IntegerType);
    spark.conf().set("app.kept", "class");
    cachedByClass = spark.range(7).cache();
  }

  @RepeatedTest(2)
  void views(SparkSession spark) throws Exception {
    assertThatDataset(spark.table("kept")).hasRowCount(3);
    spark.range(1).createTempView("left");
    spark.range(1).createGlobalTempView("left");
    spark.range(9).createOrReplaceTempView("kept");
  }

  @RepeatedTest(2)
  void tablesAndDatabases(SparkSession spark) {
    assertThat(spark.catalog().currentDatabase()).isEqualTo("default");
    assertThat(spark.catalog().tableExists("kept_table")).isTrue();
    spark.sql("CREATE TABLE IF NOT EXISTS kept_table (id long) USING json");
    spark.sql("CREATE DATABASE IF NOT EXISTS default");
    spark.range(1).write().format("json").saveAsTable("first_name");
    spark.sql("ALTER TABLE first_name RENAME TO second_name");
    spark.sql("CREATE VIEW permanent AS SELECT 1 AS n");
    spark.sql("CREATE FUNCTION permanent AS 'some.Class'");
    spark.sql("CREATE DATABASE left");
    spark.sql("USE left");
    spark.sql("CREATE TABLE inside (id long) USING json");
  }

  @RepeatedTest(2)
  void functions(SparkSession spark) {
    assertThat(spark.catalog().functionExists("left_udf")).isFalse();
    assertThat(spark.sql("SELECT kept_udf(1), abs(-1)").first()).isEqualTo(RowFactory.create(2, 1));
    for (String name : List.of("left_udf", "kept_udf", "abs")) {
      spark.udf().register(name, (UDF1<Integer, Integer>) n -> 0, DataTypes.IntegerType);
    }
  }

  @RepeatedTest(2)
  void settings(SparkSession spark, JavaSparkContext context) {
    assertThat(spark.conf().get("app.kept")).isEqualTo("class");
    assertThat(spark.conf().get("app.left", "unset")).isEqualTo("unset");
    assertThat(spark.conf().get("spark.sql.shuffle.partitions")).isEqualTo("1");
    assertThat(context.hadoopConfiguration().get("app.left")).isNull();
    assertThat(context.getLocalProperty("app.left")).isNull();
    assertThat(SparkSession.builder().config("spark.sql.shuffle.partitions", 9).getOrCreate())
        .isSameAs(spark);
    spark.conf().unset("app.kept");
    spark.conf().set("app.left", "x");
    context.hadoopConfiguration().set("app.left", "x");
    context.setLocalProperty("app.left", "x");
    SparkSession.setActiveSession(spark.newSession());
  }

  @RepeatedTest(2)
  void cache(SparkSession spark, JavaSparkContext context) {
    assertThat(spark.range(5).storageLevel().useMemory()).isFalse();
    assertThatDataset(cachedByClass).hasRowCount(7);
    assertThat(context.getPersistentRDDs()).as("only the class's").hasSize(1);
    spark.range(5).cache().count();
    context.parallelize(List.of(1)).cache();
  }

  @RepeatedTest(2)
  void streams(SparkSession spark) throws Exception {
    assertThat(spark.streams().active()).isEmpty();
    assertThat(spark.catalog().tableExists("ticks")).isFalse();
    spark
        .readStream()
        .format("rate")
        .load()
        .writeStream()
        .format("memory")
        .queryName("ticks")
        .start();
  }
}
