package dev.touchpaper.conformance.probes;

import static org.apache.spark.sql.functions.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.ml.clustering.KMeans;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.regression.LinearRegression;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** What plugs into Spark. It needs Hive and MLlib on the class path, and uses Delta if that is. */
public class IntegrationProbe extends Probe {
  private static final AtomicInteger RULE_RUNS = new AtomicInteger();

  @Test
  void hive() throws Exception {
    withSession(
        "local[2]",
        Map.of("spark.sql.catalogImplementation", "hive"),
        spark -> {
          spark.sql(
              "create table sales (id bigint) partitioned by (part bigint) stored as textfile");
          spark.sql("insert into sales partition (part = 1) select id from range(10)");
          spark.sql(
              "create temporary function hive_upper as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper'");

          assertThat(
                  observeRows(
                      spark.sql(
                          "select hive_upper(concat('p', part)), sum(id) from sales group by part")))
              .containsExactly("[P1,45]");
        });
  }

  static boolean hasDelta() {
    return ClassLoader.getSystemResource("io/delta/sql/DeltaSparkSessionExtension.class") != null;
  }

  @Test
  @EnabledIf("hasDelta")
  void delta(@TempDir Path table) throws Exception {
    withSession(
        "local[2]",
        Map.of(
            "spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension",
            "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog"),
        spark -> {
          spark.range(10).write().format("delta").save(table.toString());
          spark.sql("update delta.`" + table + "` set id = id * 10 where id > 7");

          assertThat(
                  observeRows(spark.read().format("delta").load(table.toString()).agg(sum("id"))))
              .containsExactly("[198]");
        });
  }

  @Test
  void dataSourceV2(@TempDir Path folder) {
    SparkSession session = spark().newSession();
    session.conf().set("spark.sql.sources.useV1SourceList", "");
    session.range(10).write().mode("overwrite").parquet(folder.toString());
    Dataset<Row> read = session.read().parquet(folder.toString()).where("id > 6").orderBy("id");

    assertThat(observeRows(read)).containsExactly("[7]", "[8]", "[9]");
    assertThat(read.queryExecution().executedPlan().toString()).contains("BatchScan");
  }

  @Test
  void structuredStreaming(@TempDir Path folder) throws Exception {
    SparkSession session = spark().newSession();
    session.conf().set("spark.sql.shuffle.partitions", 8);
    StreamingQuery query =
        session
            .readStream()
            .text(folder.toString())
            .groupBy("value")
            .count()
            .writeStream()
            .outputMode("complete")
            .format("memory")
            .queryName("words")
            .start();
    for (String batch : List.of("a\nb\n", "b\nc\n")) {
      Files.move(
          Files.writeString(folder.resolve(".draft"), batch),
          folder.resolve(batch.substring(0, 1)));
      query.processAllAvailable();
    }
    query.stop();

    assertThat(observeRows(session.table("words")))
        .containsExactlyInAnyOrder("[a,1]", "[b,2]", "[c,1]");
  }

  @Test
  void mllib() {
    Dataset<Row> points =
        new VectorAssembler()
            .setInputCols(new String[] {"x"})
            .setOutputCol("features")
            .transform(spark().range(0, 40, 1, 1).selectExpr("id * 0.1D x", "id * 0.3D + 1 label"));

    assertThat(observe(new LinearRegression().fit(points).intercept()))
        .isCloseTo(1, org.assertj.core.api.Assertions.within(1e-9));
    assertThat(observe(Arrays.asList(new KMeans().setK(2).setSeed(1).fit(points).clusterCenters())))
        .hasSize(2);
  }

  @Test
  void kryo() throws Exception {
    withSession(
        "local[2]",
        Map.of("spark.serializer", "org.apache.spark.serializer.KryoSerializer"),
        spark -> {
          JavaPairRDD<String, Integer> counts =
              context()
                  .parallelize(List.of("a", "b", "a"), 2)
                  .mapToPair(word -> new Tuple2<>(word, 1))
                  .reduceByKey(Integer::sum);

          observe(
              Events.during(
                  spark,
                  () ->
                      assertThat(observe(counts.collectAsMap()))
                          .isEqualTo(Map.of("a", 2, "b", 1))));
          assertThat(observeRows(spark.range(3).join(broadcast(spark.range(2)), "id"))).hasSize(2);
        });
  }

  /** Adds a rule that counts its runs. */
  public static class CountingExtension
      extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
    @Override
    public BoxedUnit apply(SparkSessionExtensions extensions) {
      extensions.injectOptimizerRule(session ->
          new Rule<LogicalPlan>() {
            @Override
            public LogicalPlan apply(LogicalPlan plan) {
              RULE_RUNS.incrementAndGet();
              return plan;
            }
          });
      return BoxedUnit.UNIT;
    }
  }

  @Test
  void sessionExtensions() throws Exception {
    withSession(
        "local[2]",
        Map.of("spark.sql.extensions", CountingExtension.class.getName()),
        spark -> {
          observeRows(spark.range(5).where("id > 2"));

          assertThat(observe(RULE_RUNS.get())).isPositive();
        });
  }
}
