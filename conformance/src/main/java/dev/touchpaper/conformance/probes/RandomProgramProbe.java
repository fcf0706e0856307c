package dev.touchpaper.conformance.probes;

import static org.apache.spark.sql.functions.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import scala.Tuple2;

/** Seeded queries and RDD programs over awkward data. */
public class RandomProgramProbe extends Probe {
  private static final StructType SCHEMA =
      StructType.fromDDL("k int, x double, s string, n struct<a: int, b: array<string>>");

  /** Mostly one key, for skew. */
  private static final List<Integer> KEYS =
      Arrays.asList(null, 0, 1, 1, 1, 1, 1, 2, -7, Integer.MAX_VALUE);

  private static final List<Double> NUMBERS =
      Arrays.asList(null, Double.NaN, -0.0, 0.0, 0.1, 1e16, -1e16, 3.0, Double.POSITIVE_INFINITY);
  private static final List<String> TEXTS =
      Arrays.asList(null, "", "a", "A", "12", "ß", "/* é */ |", "\uD83D\uDE00");

  /** The seeds come from {@code -Dprobes.programs}, 12 by default. */
  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("probes.programs", 12));
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static JavaRDD<Row> rows(Random random) {
    List<Row> rows = new ArrayList<>();
    for (int i = pick(random, List.of(0, 1, 5, 30, 300)); i > 0; i--) {
      Row nested =
          RowFactory.create(
              pick(random, KEYS), new String[] {pick(random, TEXTS), pick(random, TEXTS)});
      rows.add(
          RowFactory.create(
              pick(random, KEYS),
              pick(random, NUMBERS),
              pick(random, TEXTS),
              random.nextInt(4) == 0 ? null : nested));
    }
    return context().parallelize(rows, 1 + random.nextInt(7));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void query(int seed) throws Exception {
    runQuery(seed, /* watched= */ true);
  }

  /** A listener keeps a result from being reused, so this one has none. */
  @ParameterizedTest
  @MethodSource("seeds")
  void unwatchedQuery(int seed) throws Exception {
    runQuery(seed, /* watched= */ false);
  }

  private void runQuery(int seed, boolean watched) throws Exception {
    Random random = new Random(seed * 7919L);
    SparkSession session = spark().newSession();
    boolean adaptive = random.nextBoolean();
    session.conf().set("spark.sql.adaptive.enabled", adaptive);
    session.conf().set("spark.sql.ansi.enabled", random.nextBoolean());
    session
        .conf()
        .set("spark.sql.shuffle.partitions", pick(random, List.of(1, 3, 8, adaptive ? 201 : 13)));
    LongAccumulator calls = session.sparkContext().longAccumulator();
    Dataset<Row> query = session.createDataFrame(rows(random), SCHEMA);
    for (int steps = 1 + random.nextInt(4); steps > 0; steps--) {
      query = step(query, random, calls, adaptive);
    }
    compare(session, query::collectAsList, calls, watched);
  }

  /** Each step keeps the schema, so that any can follow any. */
  private static Dataset<Row> step(
      Dataset<Row> in, Random random, LongAccumulator calls, boolean adaptive) {
    UDF1<String, String> counted =
        text -> {
          calls.add(1);
          return text + "!";
        };
    // Adaptive execution plans a join by which side finishes first, which is a race on stock too.
    return switch (random.nextInt(adaptive ? 11 : 14)) {
      case 0 ->
          in.where(
              pick(
                  random,
                  List.of("x > 0", "k is not null", "s like '%a%' or n.a = 1", "not isnan(x)")));
      case 1 ->
          in.withColumn(
              "x",
              expr(
                  pick(
                      random,
                      List.of("x * k", "x / k", "cast(s as double)", "round(x + n.a, 1)"))));
      case 2 ->
          in.withColumn(
              "k",
              expr(pick(random, List.of("k + 1", "hash(s, n)", "length(upper(s))", "size(n.b)"))));
      case 3 -> in.withColumn("s", udf(counted, DataTypes.StringType).apply(col("s")));
      case 4 ->
          in.groupBy("k")
              .agg(sum("x").as("x"), concat_ws("", collect_list("s")).as("s"), first("n").as("n"));
      case 5 ->
          in.groupBy("k", "s")
              .agg(avg("x").as("x"))
              .selectExpr("k", "x", "s", "named_struct('a', k, 'b', array(s)) n");
      case 6 -> in.withColumn("x", sum("x").over(Window.partitionBy("k").orderBy("s")));
      case 7 -> in.withColumn("s", explode_outer(col("n.b")));
      case 8 -> in.repartition(1 + random.nextInt(5));
      case 9 -> in.dropDuplicates("k", "s");
      case 10 -> in.sortWithinPartitions(col("x").desc(), col("s"));
      case 11 -> in.union(in.sparkSession().createDataFrame(rows(random), SCHEMA));
      case 12 -> in.exceptAll(in.sparkSession().createDataFrame(rows(random), SCHEMA));
      default -> {
        Dataset<Row> other =
            in.sparkSession()
                .createDataFrame(rows(random), SCHEMA)
                .selectExpr("s other")
                .distinct();
        Column on = col("s").eqNullSafe(col("other"));
        yield in.join(
                other.hint(pick(random, List.of("broadcast", "merge", "shuffle_hash"))),
                on,
                pick(random, List.of("inner", "full", "anti")))
            .drop("other");
      }
    };
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rddProgram(int seed) throws Exception {
    Random random = new Random(seed * 104_729L);
    LongAccumulator calls = spark().sparkContext().longAccumulator();
    JavaPairRDD<Object, Double> pairs = pairs(random);
    for (int steps = 1 + random.nextInt(4); steps > 0; steps--) {
      int partitions = 1 + random.nextInt(5);
      pairs =
          switch (random.nextInt(7)) {
            case 0 -> pairs.reduceByKey(Double::sum, partitions);
            case 1 -> pairs.groupByKey(partitions).mapValues(values -> values.iterator().next());
            case 2 ->
                pairs
                    .join(pairs(random).reduceByKey(Double::max), partitions)
                    .mapValues(both -> both._1() - both._2());
            case 3 -> pairs.union(pairs(random));
            case 4 -> pairs.distinct(partitions);
            case 5 ->
                pairs.mapToPair(
                    pair -> new Tuple2<>(pair._1().toString(), pair._2())); // Fails on null.
            default ->
                pairs.filter(pair -> {
                  calls.add(1);
                  return !pair._2().isNaN();
                });
          };
    }
    JavaPairRDD<Object, Double> program = pairs;
    compare(spark(), program::collect, calls, /* watched= */ true);
  }

  private static JavaPairRDD<Object, Double> pairs(Random random) {
    return rows(random)
        .mapToPair(row -> new Tuple2<>(row.get(0), row.isNullAt(1) ? 7 : row.getDouble(1)));
  }

  private void compare(
      SparkSession session, Supplier<List<?>> action, LongAccumulator calls, boolean watched)
      throws Exception {
    try {
      if (watched) {
        observe(Events.during(session, () -> observe(action.get())));
      } else {
        observe(action.get());
      }
      observe(calls.value());
    } catch (Exception e) {
      // Which task fails first is a race, so only the kind of failure can be compared.
      String failure = describe(e);
      // The last is a fault of Spark's own optimizer, which a few of the programs meet.
      assertThat(failure)
          .containsPattern(
              "Spark(Arithmetic|NumberFormat)Exception|NullPointerException|ATTRIBUTE_NOT_FOUND");
      observe("failed");
    }
  }
}
