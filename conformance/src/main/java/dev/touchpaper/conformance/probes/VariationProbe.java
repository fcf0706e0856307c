package dev.touchpaper.conformance.probes;

import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.collect_list;
import static org.apache.spark.sql.functions.first;
import static org.apache.spark.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.touchpaper.core.settings.Option;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.ForeachFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.api.java.function.MapGroupsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each variation changes the answers that it is for, and none that Spark promises. The context has
 * one core and one shuffle partition, which hide every fault. It needs the engine.
 */
public class VariationProbe {
  private static final AtomicInteger CALLS = new AtomicInteger();
  private static final Map<String, String> USUAL = new TreeMap<>();

  @TempDir static Path folder;

  @BeforeAll
  static void askWithNoVariation() throws Exception {
    USUAL.putAll(answers(""));
  }

  @AfterAll
  static void clearOption() {
    System.clearProperty(Option.VARY.property());
  }

  /** A random order leaves some groups the same first row; that is why there is a reversed one. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "no-folding | unserializable",
        "no-broadcast | joinOrder",
        "retries | sideEffects",
        "reversed-rows | collectList dropDuplicates first groupOrder joinOrder limit mapGroups sortTies windowTies",
        "shuffled-rows:1 | collectList groupOrder joinOrder limit sortTies windowTies",
        "partitions:1 | collectList dropDuplicates first groupOrder mapGroups rddGroups sortedThenGrouped sortTies windowTies"
      })
  void changesOnlyWhatSparkLeavesOpen(String variation, String expected) throws Exception {
    Set<String> changed = new TreeSet<>();
    answers(variation)
        .forEach((question, answer) -> {
          if (!answer.equals(USUAL.get(question))) {
            changed.add(question);
          }
        });

    assertThat(changed).containsExactlyInAnyOrder(expected.split(" ", -1));
  }

  private static Map<String, String> answers(String variation) throws Exception {
    System.setProperty(Option.VARY.property(), variation);
    Map<String, String> answers = new TreeMap<>();
    Probe.withSession(
        "local[1]",
        Map.of("spark.sql.shuffle.partitions", "1"),
        spark -> {
          Dataset<Row> table =
              spark.sql(
                  "VALUES ('c', 4), ('a', 2), ('c', 6), ('b', 1), ('a', 5), ('b', 3), ('a', 8), ('c', 7) AS t(k, v)");
          table.createOrReplaceTempView("t");
          assertPromisedOrders(spark, table);
          assertPromisedCountsAndSettings(spark, table);
          assertWorkCountsOnce(spark, table);
          openQuestions(spark, table).forEach((name, ask) -> answers.put(name, "" + ask.get()));
        });
    return answers;
  }

  private static void assertPromisedOrders(SparkSession spark, Dataset<Row> table) {
    Dataset<Row> values = table.select("v");
    assertThat(rows(values)).isEqualTo("4 2 6 1 5 3 8 7");
    assertThat(values.first().getInt(0)).isEqualTo(4);
    assertThat(rows(spark.range(3).union(spark.range(2)))).isEqualTo("0 1 2 0 1");
    assertThat(rows(values.orderBy("v").limit(3))).isEqualTo("1 2 3");
    assertThat(rows(values.repartition(1).sortWithinPartitions("v").agg(collect_list("v"))))
        .isEqualTo("[1, 2, 3, 4, 5, 6, 7, 8]");
    assertThat(
            rows(
                spark.sql(
                    "SELECT lag(v) OVER (PARTITION BY k ORDER BY v) FROM t WHERE k > 'a' ORDER BY v")))
        .isEqualTo("null 1 null 4 6");
    JavaRDD<Integer> sorted = Probe.context().parallelize(List.of(3, 1, 2)).sortBy(v -> v, true, 1);
    assertThat(rows(spark.createDataset(sorted.rdd(), Encoders.INT()).limit(2))).isEqualTo("1 2");
    Dataset<Row> cached = table.orderBy(col("v").desc()).select("k").cache();
    assertThat(rows(cached.limit(2))).isEqualTo("a c");
    assertThat(spark.range(Long.MAX_VALUE).limit(2).collectAsList()).hasSize(2);
  }

  private static void assertPromisedCountsAndSettings(SparkSession spark, Dataset<Row> table) {
    assertThat(table.repartition(3, col("k")).rdd().getNumPartitions()).isEqualTo(3);
    assertThat(table.join(broadcast(table), "k").queryExecution().executedPlan().toString())
        .contains("BroadcastHashJoin");
    assertThat(spark.conf().get("spark.sql.shuffle.partitions")).isEqualTo("1");
    assertThat(spark.conf().get("spark.sql.autoBroadcastJoinThreshold")).isEqualTo("10485760b");
    assertThat(spark.sparkContext().defaultParallelism()).isEqualTo(1);

    SparkSession own = spark.newSession();
    own.conf().set("spark.sql.adaptive.enabled", false);
    own.conf().set("spark.sql.shuffle.partitions", 4);
    assertThat(own.range(9).repartition(col("id")).rdd().getNumPartitions()).isEqualTo(4);
  }

  private static void assertWorkCountsOnce(SparkSession spark, Dataset<Row> table) {
    LongAccumulator rows = spark.sparkContext().longAccumulator();
    table.foreach((ForeachFunction<Row>) row -> rows.add(1));
    assertThat(rows.value()).isEqualTo(8);

    String output = folder.resolve("output").toString();
    table.write().mode("overwrite").csv(output);
    assertThat(spark.read().text(output).collectAsList()).hasSize(8);

    JavaRDD<Integer> one = Probe.context().parallelize(List.of(1), 1);
    assertThat(catchThrowable(() -> one.map(v -> v / (v - 1)).collect()))
        .hasMessageContaining("failed 1 times");
  }

  /** Each answer is sorted in every way but the one that it is about. */
  private static Map<String, Supplier<Object>> openQuestions(
      SparkSession spark, Dataset<Row> table) {
    Map<String, Supplier<Object>> questions = new TreeMap<>();
    questions.put("first", () -> sorted(table.groupBy("k").agg(first("v"))));
    questions.put("dropDuplicates", () -> sorted(table.dropDuplicates("k")));
    questions.put("collectList", () -> rows(table.agg(collect_list("v"))));
    questions.put("limit", () -> sorted(table.limit(3)));
    questions.put("groupOrder", () -> rows(table.groupBy("v").count()));
    questions.put("sortTies", () -> rows(table.orderBy("k")));
    questions.put(
        "sortedThenGrouped", () -> sorted(table.orderBy("v").groupBy("k").agg(first("v"))));
    questions.put(
        "windowTies", () -> sorted(spark.sql("SELECT v, row_number() OVER (ORDER BY k) FROM t")));
    questions.put("joinOrder", () -> rows(spark.sql("SELECT v FROM t JOIN range(9) ON v = id")));
    questions.put(
        "mapGroups",
        () ->
            sorted(
                table
                    .groupByKey(
                        (MapFunction<Row, String>) row -> row.getString(0), Encoders.STRING())
                    .mapGroups(
                        (MapGroupsFunction<String, Row, Integer>)
                            (k, rows) -> rows.next().getInt(1),
                        Encoders.INT())));
    questions.put(
        "rddGroups",
        () ->
            Probe.context()
                .parallelize(List.of(1, 2, 3))
                .groupBy(v -> 0, 1)
                .first()
                ._2()
                .iterator()
                .next());
    questions.put("unserializable", () -> unserializableUdfFails(table));
    questions.put("sideEffects", VariationProbe::callsForTwoRows);
    return questions;
  }

  private static boolean unserializableUdfFails(Dataset<Row> table) {
    Object unserializable = new Object();
    UDF1<Integer, String> function = v -> unserializable.toString();
    Dataset<Row> result = table.select(udf(function, DataTypes.StringType).apply(col("v")));
    return catchThrowable(result::collectAsList) != null;
  }

  private static int callsForTwoRows() {
    CALLS.set(0);
    Probe.context().parallelize(List.of(1, 2)).foreach(v -> CALLS.incrementAndGet());
    return CALLS.get();
  }

  private static String rows(Dataset<?> rows) {
    return String.join(" ", lines(rows));
  }

  private static List<String> sorted(Dataset<?> rows) {
    return lines(rows).stream().sorted().toList();
  }

  /** Arrays as Java's lists, since Scala's print differently in each version. */
  private static List<String> lines(Dataset<?> rows) {
    boolean isArray = rows.schema().fields()[0].dataType().typeName().equals("array");
    return rows.toDF().collectAsList().stream()
        .map(row -> isArray ? row.getList(0).toString() : row.mkString(","))
        .toList();
  }
}
