package dev.touchpaper.benchmarks.suites.kinds;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.sum;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.touchpaper.benchmarks.suites.Timed;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.regression.LinearRegression;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Kinds of work that the engine was not tuned on, each three times with another constant. */
@ExtendWith(Timed.class)
public class KindsSuite {
  /** The system property with the number of rows. */
  public static final String ROW_COUNT = "benchmarks.rows";

  static final String HIVE = "spark.sql.catalogImplementation=hive";
  static final String DELTA = "spark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension";
  static final String CATALOG =
      "spark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog";

  private static final long ROWS = Long.getLong(ROW_COUNT, 20);
  private static final int TIMES = 3;
  private static final String NUMBERED = " #{currentRepetition}";

  private final SparkSession spark;
  private final int step;
  private final String folder;

  KindsSuite(RepetitionInfo repetition, @TempDir Path temporary) {
    SparkSession.Builder builder = SparkSession.builder().master("local[*]");
    for (String setting : List.of(HIVE, DELTA, CATALOG)) {
      String[] keyAndValue = setting.split("=", 2);
      builder.config(keyAndValue[0], keyAndValue[1]);
    }
    spark = builder.getOrCreate();
    step = repetition.getCurrentRepetition();
    folder = temporary.resolve("data").toString();
  }

  private Dataset<Row> numbers(long rows) {
    return spark.range(rows).selectExpr("id * " + step + " n", "concat('row ', id) label");
  }

  private void assertTotal(long rows, long added, Dataset<Row> numbers) {
    assertEquals(
        step * rows * (rows - 1) / 2 + added * rows, numbers.agg(sum("n")).first().getLong(0));
  }

  private void roundTrip(String format) {
    numbers(ROWS).write().format(format).save(folder);
    assertTotal(ROWS, 0, spark.read().format(format).schema("n long, label string").load(folder));
  }

  @RepeatedTest(value = TIMES, name = "CSV" + NUMBERED)
  void csv() {
    roundTrip("csv");
  }

  @RepeatedTest(value = TIMES, name = "JSON" + NUMBERED)
  void json() {
    roundTrip("json");
  }

  @RepeatedTest(value = TIMES, name = "Parquet" + NUMBERED)
  void parquet() {
    roundTrip("parquet");
  }

  @RepeatedTest(value = TIMES, name = "ORC" + NUMBERED)
  void orc() {
    roundTrip("orc");
  }

  @RepeatedTest(value = TIMES, name = "Delta" + NUMBERED)
  void delta() {
    numbers(ROWS).write().format("delta").save(folder);
    spark.sql("update delta.`" + folder + "` set n = n + 1");
    assertTotal(ROWS, 1, spark.read().format("delta").load(folder));
  }

  @RepeatedTest(value = TIMES, name = "Hive table" + NUMBERED)
  void hive() {
    numbers(ROWS).write().format("hive").saveAsTable("numbers" + step);
    assertTotal(ROWS, 0, spark.table("numbers" + step));
    spark.sql("drop table numbers" + step);
  }

  @RepeatedTest(value = TIMES, name = "Streaming" + NUMBERED)
  void streaming() throws Exception {
    numbers(ROWS).write().parquet(folder);
    var query =
        spark
            .readStream()
            .schema("n long")
            .parquet(folder)
            .agg(sum("n").as("n"))
            .writeStream()
            .outputMode("complete")
            .format("memory")
            .queryName("totals" + step)
            .start();
    query.processAllAvailable();
    query.stop();
    assertTotal(ROWS, 0, spark.table("totals" + step));
  }

  @RepeatedTest(value = TIMES, name = "MLlib" + NUMBERED)
  void regression() {
    Dataset<Row> points =
        new VectorAssembler()
            .setInputCols(new String[] {"id"})
            .setOutputCol("features")
            .transform(spark.range(ROWS).withColumn("label", col("id").multiply(step)));
    assertEquals(step, new LinearRegression().fit(points).coefficients().apply(0), 1e-6);
  }

  @RepeatedTest(value = TIMES, name = "500 columns" + NUMBERED)
  void wide() {
    long rows = Math.max(20, ROWS / 50);
    String[] columns =
        IntStream.range(0, 500).mapToObj(i -> "n + " + i + " c" + i).toArray(String[]::new);
    numbers(rows).selectExpr(columns).write().parquet(folder);
    assertTotal(rows, 499, spark.read().parquet(folder).selectExpr("c499 n"));
  }

  @RepeatedTest(value = TIMES, name = "100 withColumn steps" + NUMBERED)
  void chain() {
    Dataset<Row> frame = numbers(ROWS);
    for (int i = 0; i < 100; i++) {
      frame = frame.withColumn("n", col("n").plus(1));
    }
    assertTotal(ROWS, 100, frame);
  }
}
