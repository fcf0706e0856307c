package dev.touchpaper.benchmarks.suites.large;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.countDistinct;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.udf;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.touchpaper.benchmarks.suites.SparkSuite;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/**
 * Jobs whose time goes on rows and not on machinery: what speeds small tests must not slow these.
 */
class LargeJobsSuite extends SparkSuite {
  private static long sumBelow(long limit) {
    return limit / 2 * (limit - 1);
  }

  @Test
  void shufflesJoinsAndSorts() {
    long rows = 10_000_000;
    // Multiplying by a prime permutes the keys, so each row has one match and the sort has work to
    // do.
    Dataset<Row> shuffled =
        spark
            .range(rows)
            .select(col("id").multiply(7919).mod(rows).as("key"), col("id").as("left"));
    Dataset<Row> doubled =
        spark.range(rows).select(col("id").as("key"), col("id").multiply(2).as("right"));
    Row result =
        shuffled
            .join(doubled.hint("merge"), "key")
            .agg(count("key"), sum("left"), sum("right"))
            .first();
    assertEquals(RowFactory.create(rows, sumBelow(rows), 2 * sumBelow(rows)), result);
  }

  @Test
  void callsUdfForEachRow() {
    long rows = 30_000_000;
    UserDefinedFunction lastDigit =
        udf(
            (UDF1<String, Integer>) text -> text.charAt(text.length() - 1) - '0',
            DataTypes.IntegerType);
    Row result = spark.range(rows).agg(sum(lastDigit.apply(col("id").cast("string")))).first();
    assertEquals(rows / 10 * sumBelow(10), result.getLong(0));
  }

  @Test
  void reducesRddByKey() {
    long rows = 10_000_000;
    long keys = 200_000;
    Map<Long, Long> keysByCount =
        spark
            .range(rows)
            .javaRDD()
            .mapToPair(id -> new Tuple2<>(id % keys, 1L))
            .reduceByKey(Long::sum)
            .values()
            .countByValue();
    assertEquals(Map.of(rows / keys, keys), keysByCount);
  }

  @Test
  void writesAndReadsParquet(@TempDir Path folder) {
    long rows = 5_000_000;
    String table = folder.resolve("table").toString();
    spark
        .range(rows)
        .select(col("id"), col("id").cast("string").as("text"), col("id").mod(8).as("bucket"))
        .write()
        .partitionBy("bucket")
        .parquet(table);
    Row result =
        spark
            .read()
            .parquet(table)
            .agg(sum(col("text").cast("long")), countDistinct("bucket"))
            .first();
    assertEquals(RowFactory.create(sumBelow(rows), 8L), result);
  }
}
