package dev.touchpaper.conformance.probes;

import static org.apache.spark.sql.functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** Sizes, which steer adaptive execution, and files. */
public class StorageProbe extends Probe {

  /** Up to 200 partitions Spark uses one writer, and past that another. */
  @ParameterizedTest
  @CsvSource({"20, 3", "20, 250", "150000, 200", "900000, 2", "900000, 250"})
  void shufflesHaveTheSameSizesInMemoryAndPastIt(int rows, int partitions) throws Exception {
    SparkSession session = spark().newSession();
    session.conf().set("spark.sql.shuffle.partitions", partitions);
    Dataset<Row> shuffled =
        session
            .range(0, rows, 1, 2)
            .selectExpr("id", "xxhash64(id) noise")
            .repartition(col("noise"));
    Dataset<Row> perPartition =
        shuffled
            .selectExpr("spark_partition_id() part", "noise % 1000 n")
            .groupBy("part")
            .agg(count("n"), sum("n"), first("n"));

    assertThat(
            observe(Events.during(session, () -> observeRows(perPartition)))
                .get("records shuffled"))
        .isGreaterThanOrEqualTo(rows);
  }

  @Test
  void aTinyInputMayExplode() throws Exception {
    JavaPairRDD<Integer, Long> many =
        context()
            .parallelize(List.of(1, 2), 2)
            .flatMapToPair(x ->
                IntStream.range(0, 120_000)
                    .mapToObj(i -> new Tuple2<>(i * 7919, (long) x))
                    .iterator());

    observe(
        Events.during(
            spark(),
            () ->
                assertThat(many.reduceByKey(Long::sum).values().fold(0L, Long::sum))
                    .isEqualTo(360_000)));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 1100, 50_000})
  void aBroadcastTableReportsTheSameSize(int rows) {
    SparkSession session = spark().newSession();
    session.conf().set("spark.sql.adaptive.enabled", false);
    Dataset<Row> keys = session.range(rows).selectExpr("concat('key', id) key");
    Dataset<Row> joined = keys.join(broadcast(keys), "key");

    assertThat(joined.collectAsList()).hasSize(rows);
    SparkPlan plan = joined.queryExecution().executedPlan();
    BroadcastExchangeExec exchange =
        (BroadcastExchangeExec) plan.find(node -> node instanceof BroadcastExchangeExec).get();
    observe(exchange.runtimeStatistics().sizeInBytes());
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "json", "csv"})
  void filesHaveTheSameNamesSizesAndPermissions(String format, @TempDir Path folder)
      throws IOException {
    Path table = folder.resolve("a table");
    spark()
        .range(0, 20, 1, 2)
        .selectExpr("id % 2 part", "cast(id as string) text")
        .write()
        .partitionBy("part")
        .format(format)
        .save(table.toString());

    assertThat(
            observeRows(
                spark()
                    .read()
                    .format(format)
                    .load(table.toString())
                    .selectExpr("count(*)", "sum(part)")))
        .containsExactly("[20,10]");
    try (Stream<Path> files = Files.walk(table)) {
      for (Path file : files.sorted().toList()) {
        observe(
            folder.relativize(file)
                + " "
                + Files.size(file)
                + " "
                + Files.getAttribute(file, "unix:mode"));
      }
    }
  }

  @Test
  void hadoopSetsAndReadsPermissions(@TempDir Path folder) throws IOException {
    org.apache.hadoop.fs.FileSystem files =
        org.apache.hadoop.fs.FileSystem.getLocal(context().hadoopConfiguration());
    org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(folder.toString());
    for (int mode : new int[] {0750, 01777, 01770}) {
      files.setPermission(path, new FsPermission((short) mode));
      FileStatus status = files.getFileStatus(path);
      assertThat(status.getPermission().toShort()).isEqualTo((short) mode);
      observe(status.getOwner() + " " + status.getGroup());
    }
    Files.setAttribute(folder, "unix:mode", 02755);
    files.setPermission(path, new FsPermission((short) 0700));
    observe(Files.getAttribute(folder, "unix:mode"));
    assertThatThrownBy(
            () -> files.setPermission(path.suffix("-missing"), FsPermission.getDefault()))
        .isInstanceOf(org.apache.hadoop.util.Shell.ExitCodeException.class);
  }

  @Test
  void aHadoopConfigurationHasTheSameBytes() throws IOException {
    spark();
    for (int i = 0; i < 2; i++) {
      Configuration settings = new Configuration();
      settings.set("naïve \uD83D", "välue ☃", "a source");
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      settings.write(new DataOutputStream(bytes));
      Configuration copy = new Configuration(false);
      copy.readFields(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())));

      observe(Arrays.hashCode(bytes.toByteArray()));
      assertThat(copy.get("naïve ?")).isEqualTo("välue ☃");
      assertThat(copy.getPropertySources("io.file.buffer.size"))
          .containsExactly("core-default.xml");
    }
  }

  @Test
  void settingsAreTheSame() {
    Set<String> madeUp =
        Set.of(
            "spark.app.id",
            "spark.app.name",
            "spark.app.startTime",
            "spark.driver.host",
            "spark.driver.port",
            "spark.sql.warehouse.dir");
    List<String> settings =
        spark().sql("set").collectAsList().stream()
            .filter(row -> !madeUp.contains(row.getString(0)))
            .map(Row::toString)
            .toList();

    assertThat(observe(settings)).contains("[spark.master,local[2]]");
    assertThat(spark().conf().get("spark.sql.warehouse.dir"))
        .endsWith(Path.of("spark-warehouse").toAbsolutePath().toString());
    observe(SparkContext.class.getPackage().getImplementationVersion());
  }
}
