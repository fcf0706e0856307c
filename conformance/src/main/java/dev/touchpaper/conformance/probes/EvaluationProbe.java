package dev.touchpaper.conformance.probes;

import static org.apache.spark.sql.functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.ScalaReflection$;
import org.apache.spark.sql.catalyst.rules.RuleExecutor;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import scala.reflect.api.TypeTags;

/** The queries whose answer changes if Spark interprets what it would have compiled. */
public class EvaluationProbe extends Probe {

  @Test
  void groupsComeInTheGeneratedHashMapsOrder() {
    Dataset<Row> keys =
        spark()
            .createDataset(Arrays.asList(null, "k0", "k1"), Encoders.STRING())
            .toDF("key")
            .coalesce(1);

    List<String> groups = observeRows(keys.groupBy("key").count());

    // Up to Spark 4.2 that map leaves a null key to the ordinary one, which is read after it.
    assertThat(groups)
        .containsSubsequence("[k0,1]", "[k1,1]")
        .element(spark().version().startsWith("4.3") ? 0 : 2)
        .isEqualTo("[null,1]");
    observeRows(keys.rollup("key").count());
  }

  @Test
  void aRowThatAJoinDropsIsNeverDivided() {
    SparkSession ansi = spark().newSession();
    ansi.conf().set("spark.sql.ansi.enabled", "true");
    Dataset<Row> tenths = ansi.range(0, 3).select(col("id"), expr("10 / id"));

    assertThat(observeRows(tenths.join(broadcast(ansi.range(1, 3)), "id")))
        .containsExactly("[1,10.0]", "[2,5.0]");
  }

  @Test
  void aUdfBelowAJoinRunsOnlyForTheRowsThatAreKept() {
    LongAccumulator calls = spark().sparkContext().longAccumulator();
    UDF1<Long, Long> counting =
        id -> {
          calls.add(1);
          return id;
        };
    Dataset<Row> counted =
        spark().range(10).withColumn("same", udf(counting, DataTypes.LongType).apply(col("id")));

    observeRows(counted.join(broadcast(spark().range(2)), "id"));

    assertThat(calls.value()).isEqualTo(2);
  }

  @Test
  void aUdfOfTheWrongTypeFailsInItsOwnName() {
    UDF1<Long, Object> wrong = id -> "text";
    Dataset<Row> query =
        spark().range(1).select(udf(wrong, DataTypes.IntegerType).apply(col("id")));

    observeFailure(query::collect);
    assertThatThrownBy(query::collect).hasMessageContaining("FAILED_EXECUTE_UDF");
  }

  /** A bean that cannot be filled. */
  public static class Stubborn {
    public long getId() {
      return 0;
    }

    @SuppressWarnings("DoNotCallSuggester")
    public void setId(long id) {
      throw new IllegalStateException("no setting");
    }
  }

  @Test
  void aSettersExceptionIsTheCause() {
    Dataset<Long> ids =
        spark()
            .range(1)
            .as(Encoders.bean(Stubborn.class))
            .map((MapFunction<Stubborn, Long>) Stubborn::getId, Encoders.LONG());

    assertThat(observeFailure(ids::collect))
        .isEqualTo("SparkException < IllegalStateException: no setting");
  }

  @Test
  void eachTaskOfAStageGetsItsOwnProjections() throws Exception {
    Map<String, String> settings =
        Map.of("spark.sql.codegen.wholeStage", "false", "spark.sql.ansi.enabled", "false");
    withSession(
        "local[2]",
        settings,
        spark -> {
          // Scala takes these two projections for equal.
          Dataset<Row> ids = spark.range(0, 12, 1, 6).toDF();
          Dataset<Row> zeros =
              ids.selectExpr("cast(id * 0.0d as string) text")
                  .union(ids.selectExpr("cast(id * -0.0d as string) text"));
          assertThat(observeRows(zeros)).contains("[0.0]", "[-0.0]");

          Dataset<String> texts =
              ids.selectExpr("concat('row ', id)")
                  .as(Encoders.STRING())
                  .map((MapFunction<String, String>) text -> text + "!", Encoders.STRING());
          assertThat(observeRows(texts)).hasSize(12).doesNotHaveDuplicates();
          assertThat(observeRows(ids.selectExpr("sum(id)", "max(id)"))).containsExactly("[66,11]");
        });
  }

  @Test
  void floatingPointSumsAddUpInTheSameOrder() {
    Dataset<Row> sums =
        spark()
            .range(0, 5000, 1, 7)
            .groupBy(expr("id % 3"))
            .agg(sum(expr("1e16 / (id + 1) * pow(-1, id)")));

    assertThat(observeRows(sums)).hasSize(3);
  }

  @Test
  void everyCodePointKeepsItsTitleCase() {
    List<String> letters =
        IntStream.range(0xA0, 0x20000)
            .filter(Character::isLetter)
            .mapToObj(Character::toString)
            .toList();
    Dataset<Row> titles =
        spark()
            .createDataset(List.of(String.join(" ", letters)), Encoders.STRING())
            .selectExpr("initcap(value) title");

    assertThat(observeRows(titles.selectExpr("sha1(title)", "length(title)"))).hasSize(1);
  }

  @Test
  void plansAndCallSitesAreTheSame() throws Exception {
    Dataset<Row> query =
        spark()
            .range(100)
            .groupBy(expr("id % 7").as("key"))
            .count()
            .join(spark().range(5).toDF("key"), "key")
            .orderBy("key");

    observe(Events.during(spark(), () -> observeRows(query)));
    assertThat(observe(query.queryExecution().executedPlan().toString()))
        .contains("isFinalPlan=true");
    JavaRDD<Integer> mapped = context().parallelize(List.of(1)).map(x -> x);
    assertThat(observe(mapped.toDebugString().replaceAll("\\[\\d+]", "")))
        .contains("map at EvaluationProbe.java");
    assertThat(observe(mapped.rdd().creationSite().longForm()).lines()).hasSize(20);
    assertThat(observe(mapped.rdd().scope().get().name())).isEqualTo("map");
  }

  @Test
  void ruleCountersAreUpToDate() {
    RuleExecutor.resetMetrics();
    spark().range(3).where("id > 1").queryExecution().optimizedPlan();

    assertThat(observe(RuleExecutor.getCurrentMetrics().numRuns())).isGreaterThan(100);
  }

  @Test
  void aScalaTypeHasTheSameEncoderEachTime() {
    ScalaReflection$ reflection = ScalaReflection$.MODULE$;
    for (int i = 0; i < 2; i++) {
      assertThat(
              observe(
                  reflection
                      .encoderFor(((TypeTags) reflection.universe()).TypeTag().Long())
                      .dataType()))
          .isEqualTo(DataTypes.LongType);
    }
  }
}
