package dev.touchpaper.conformance.probes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs a seeded query, and then the same with one thing changed in it, its data or its settings.
 * The outcomes are compared with plain Spark's, so a result that was wrongly shared shows.
 */
class MutationProbe extends ResultProbe {
  private static final int QUERIES = Integer.getInteger("probes.programs", 12);
  private static final int MUTANTS = 4;

  private static final List<String> VALUES =
      List.of(
          "n + 1",
          "1 + n",
          "n + 1L",
          "n + 2147483640",
          "x + n + 1e16d",
          "x + 1e16d + n",
          "n / 3.0",
          "n / 3.00",
          "10 / n",
          "nvl(s, 'none')",
          "nvl(s, 'None')",
          "left(s, 1)",
          "right(s, 1)",
          "to_json(struct(n AS a))",
          "to_json(struct(n AS b))",
          "to_json(struct(s))",
          "string(timestamp_seconds(n))",
          "spark_partition_id()",
          "int(rand(1) * 9)",
          "int(rand(2) * 9)",
          "aggregate(array(n, 1), 0, (a, b) -> a - b)",
          "aggregate(array(n, 1), 0, (a, b) -> b - a)");

  private static final List<String> QUERY_SHAPES =
      List.of(
          "SELECT v FROM t",
          "SELECT DISTINCT v FROM t",
          "SELECT v FROM t ORDER BY v NULLS FIRST",
          "SELECT v FROM t ORDER BY v NULLS LAST",
          "SELECT v FROM t LIMIT 3",
          "SELECT k, max(v) FROM t GROUP BY k",
          "SELECT k, min(v) FROM t GROUP BY k",
          "SELECT a.v FROM t a JOIN t b ON a.k < b.k",
          "SELECT b.v FROM t a JOIN t b ON a.k < b.k",
          "SELECT v FROM t a WHERE EXISTS (SELECT 1 FROM t b WHERE b.k > a.k)",
          "SELECT lag(v) OVER (ORDER BY k, v) FROM t");

  private static final Map<String, List<String>> SETTINGS =
      new TreeMap<>(
          Map.of(
              "spark.sql.ansi.enabled", List.of("true", "false"),
              "spark.sql.adaptive.enabled", List.of("true", "false"),
              "spark.sql.session.timeZone", List.of("UTC", "Asia/Tokyo"),
              "spark.sql.shuffle.partitions", List.of("2", "3"),
              "spark.sql.jsonGenerator.ignoreNullFields", List.of("true", "false")));

  /** Hands out a seeded series of choices, with at most one of them changed. */
  private static final class Choices {
    private final Random random;
    private final int changed;
    private int made;

    Choices(int seed, int changed) {
      this.random = new Random(seed * 7919L);
      this.changed = changed;
    }

    /** The lists have look-alikes side by side, so a change picks the next. */
    <T> T of(List<T> options) {
      int index = random.nextInt(options.size()) + (made++ == changed ? 1 : 0);
      return options.get(index % options.size());
    }
  }

  static IntStream seeds() {
    return IntStream.range(0, QUERIES);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aMutantGetsSparksOwnResult(int seed) {
    int choices = run(new Choices(seed, -1));
    // The first two choices are the query's, which has most ways to be confused with another.
    run(new Choices(seed, 0));
    run(new Choices(seed, 1));
    new Random(seed).ints(MUTANTS - 2, 2, choices).forEach(index -> run(new Choices(seed, index)));
  }

  /** Returns how many choices it made. */
  @SuppressWarnings("CanIgnoreReturnValueSuggester")
  private int run(Choices choose) {
    String value = choose.of(VALUES);
    String shape = choose.of(QUERY_SHAPES);
    Map<String, String> settings = new TreeMap<>();
    SETTINGS.forEach((name, values) -> settings.put(name, choose.of(values)));
    int slices = choose.of(List.of(0, 1, 2));
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      rows.add(
          RowFactory.create(
              choose.of(List.of(0, 1, 2, 9)),
              choose.of(List.of(0.0, -0.0, 1.0, Double.NaN)),
              choose.of(Arrays.asList("ab", "Ab", "", null))));
    }
    StructType schema = StructType.fromDDL("n INT, x DOUBLE, s STRING");
    observe(
        under(
            settings,
            () -> {
              Dataset<Row> input =
                  slices == 0
                      ? spark().createDataFrame(rows, schema)
                      : spark().createDataFrame(context().parallelize(rows, slices), schema);
              input.selectExpr("n % 2 AS k", value + " AS v").createOrReplaceTempView("t");
              try {
                return rowsOf(spark().sql(shape));
              } catch (Exception e) {
                // Which task fails first is a race, and so is the value in the message.
                return "fails";
              }
            }));
    return choose.made;
  }
}
