package dev.touchpaper.conformance.probes;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.input_file_name;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.DeserializeToObject;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.CurrentOrigin;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.Metadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** What would go wrong if too much were remembered of an earlier plan, schema or task. */
public class AnalyzerProbe extends Probe {
  private static final AtomicInteger DESERIALIZERS_SEEN = new AtomicInteger();

  @Test
  void anOriginBelongsToItsThreadAndOutlastsAContext() {
    spark();
    CurrentOrigin.setPosition(7, 3);
    try {
      observe(CompletableFuture.supplyAsync(() -> CurrentOrigin.get().line()).join());
      stop();
      assertThat(observe(CurrentOrigin.get().line().toString())).isEqualTo("Some(7)");
    } finally {
      CurrentOrigin.reset();
    }
  }

  @Test
  void anErrorNamesItsPlaceInTheQuery() {
    assertThat(observeFailure(() -> spark().sql("select 1,\n  nope"))).contains("line 2 pos 2");
  }

  @Test
  void aPlanThatWasSearchedBeforeStillGetsNewIdsInASelfJoin() {
    spark().range(4).createOrReplaceTempView("numbers");
    Dataset<Row> steps = spark().sql("select id from numbers where id in (select id from numbers)");
    for (int i = 0; i < 4; i++) {
      steps = steps.withColumn("c" + i, expr("id + (select max(id) from numbers)")).where("id > 0");
    }
    Dataset<Row> pairs =
        steps.as("l").join(steps.as("r"), expr("l.id = r.id + 1")).orderBy(col("l.id"));

    observe(pairs.queryExecution().analyzed());
    assertThat(observeRows(pairs)).hasSize(2);
  }

  @Test
  void aColumnOfAnotherDataFrameIsRefusedEachTime() {
    Dataset<Row> one = spark().range(2).toDF().where("id > 0");
    Dataset<Row> other = spark().range(2).toDF();
    for (int i = 0; i < 2; i++) {
      assertThat(observeFailure(() -> one.select(other.col("id")))).contains("MISSING_ATTRIBUTES");
    }
  }

  @Test
  void aFileNameWithTwoSourcesIsRefusedEachTime(@TempDir Path folder) {
    String path = folder.resolve("numbers").toString();
    spark().range(1).write().json(path);
    Dataset<Row> both = spark().read().json(path).crossJoin(spark().read().json(path));
    for (int i = 0; i < 2; i++) {
      assertThat(observeFailure(() -> both.select(input_file_name()))).contains("one source");
    }
  }

  @Test
  void aMetricsNameThatASubqueryAlsoHasIsRefusedEachTime() {
    spark().range(2).observe("seen", expr("count(1)")).createOrReplaceTempView("watched");
    Dataset<Row> outer = spark().sql("select (select max(id) from watched) most").where("most > 0");
    for (int i = 0; i < 2; i++) {
      assertThat(observeFailure(() -> outer.observe("seen", expr("max(most)"))))
          .contains("DUPLICATED_METRICS_NAME");
    }
  }

  @Test
  void rowsFollowTheSettingsOfTheirSession() {
    SparkSession session = spark().newSession();
    for (String modern : List.of("false", "true", "false", "true")) {
      session.conf().set("spark.sql.datetime.java8API.enabled", modern);
      Row row = session.sql("select date'2020-01-02' d, array(date'2020-01-03') ds").first();

      assertThat(observe(List.of(row.get(0).getClass(), row.getList(1).get(0).getClass())))
          .containsOnly(modern.equals("true") ? java.time.LocalDate.class : java.sql.Date.class);
    }
  }

  @Test
  void rowsKeepTheirOwnMetadataAndColumns() {
    Dataset<Row> pair = spark().sql("select 1 a, 2 b");
    for (String json : List.of("{\"n\":1}", "{\"n\":1.0}", "{\"n\":1}")) {
      Row row = pair.withMetadata("a", Metadata.fromJson(json)).first();
      assertThat(observe(row.schema().apply("a").metadata().json())).isEqualTo(json);
    }
    assertThat(observeRows(pair.select("a", "a"))).containsExactly("[1,1]");
    assertThat(observeRows(pair.select(col("a"), col("b").as("a")))).containsExactly("[1,2]");
  }

  @Test
  void aRepeatedQueryUsesUpAsManyExpressionIds() {
    for (int i = 0; i < 3; i++) {
      long before = NamedExpression.newExprId().id();
      // No result is reused for a query with an unseeded random number.
      spark().sql("select rand() r, array(1) a, 'x' s").select("s", "a", "r").collectAsList();
      assertThat(observe(NamedExpression.newExprId().id() - before)).isGreaterThan(3);
    }
  }

  @Test
  void nestedRowsAreReadTheSameEachTime() {
    for (int i = 0; i < 2; i++) {
      observeRows(
          spark()
              .sql(
                  "select array(named_struct('m', map('k', array(1.5, null)))) a, null n, x'01' is"
                      + " null b, interval 1 day i, cast('c' as char(2)) c"));
    }
  }

  @Test
  void eachTaskReadsTheSettingsOfItsOwnQuery() {
    SparkSession session = spark().newSession();
    MapFunction<Long, String> zone = id -> SQLConf.get().sessionLocalTimeZone();
    for (String name : List.of("Asia/Tokyo", "Europe/Paris")) {
      session.conf().set("spark.sql.session.timeZone", name);

      assertThat(observe(session.range(4).map(zone, Encoders.STRING()).collectAsList()))
          .containsOnly(name);
    }
  }

  @Test
  void anExtensionsRuleSeesEveryEncoderResolved() throws Exception {
    observeRows(spark().sql("select 1 a"));
    withSession(
        "local",
        Map.of("spark.sql.extensions", Extension.class.getName()),
        spark -> {
          for (int i = 0; i < 2; i++) {
            DESERIALIZERS_SEEN.set(0);
            observeRows(spark.sql("select 1 a"));
            assertThat(observe(DESERIALIZERS_SEEN.get())).isPositive();
          }
        });
  }

  public static class Extension extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
    @Override
    public BoxedUnit apply(SparkSessionExtensions extensions) {
      extensions.injectResolutionRule(session -> new CountDeserializers());
      return BoxedUnit.UNIT;
    }
  }

  private static class CountDeserializers extends Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      if (plan instanceof DeserializeToObject) {
        DESERIALIZERS_SEEN.incrementAndGet();
      }
      return plan;
    }
  }
}
