package dev.touchpaper.conformance.probes;

import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.ui.SQLAppStatusStore;
import org.apache.spark.sql.execution.ui.SQLExecutionUIData;
import org.apache.spark.sql.util.QueryExecutionListener;
import org.junit.jupiter.api.Test;

/** Tests that look at how a query ran, where the same query has run unwatched before. */
class OnlookerProbe extends ResultProbe {
  /** A query that no other test has, and whose result is in the cache. */
  private static Supplier<Dataset<Row>> stored(int rows) {
    Supplier<Dataset<Row>> query =
        () -> spark().range(rows).groupBy(col("id").mod(7).as("id")).count();
    query.get().collect();
    return query;
  }

  @Test
  void aSparkListener() throws Exception {
    Supplier<Dataset<Row>> query = stored(11);
    assertThat(observe(Events.during(spark(), () -> query.get().collect()))).containsKey("jobs");
  }

  @Test
  void aListenerThatCannotSeeQueries() {
    SparkListener listener =
        new SparkListener() {
          @Override
          public void onApplicationEnd(SparkListenerApplicationEnd end) {}
        };
    spark().sparkContext().addSparkListener(listener);
    reused(() -> spark().range(12).count());
    spark().sparkContext().removeSparkListener(listener);
  }

  @Test
  void aQueryExecutionListenerHearsOfItsOwnQueriesAlone() throws Exception {
    Supplier<Dataset<Row>> query = stored(13);
    Dataset<Row> earlier = stored(14).get();
    earlier.collect();
    List<String> heard = new CopyOnWriteArrayList<>();
    QueryExecutionListener listener =
        new QueryExecutionListener() {
          @Override
          public void onSuccess(String action, QueryExecution execution, long nanos) {
            heard.add(action);
          }

          @Override
          public void onFailure(String action, QueryExecution execution, Exception failure) {}
        };
    spark().sparkContext().listenerBus().waitUntilEmpty();
    spark().listenerManager().register(listener);
    observe(earlier.queryExecution().executedPlan());
    query.get().collectAsList();
    spark().sparkContext().listenerBus().waitUntilEmpty();
    spark().listenerManager().unregister(listener);
    assertThat(heard).containsExactly("collectAsList");
  }

  @Test
  void theFinalPlanIsMadeUnderTheSettingsOfItsAction() {
    for (int i = 0; i < 2; i++) {
      Dataset<Row> query = spark().range(15).groupBy(col("id").mod(7).as("id")).count();
      under(Map.of("spark.sql.shuffle.partitions", "7"), query::collect);
      if (i == 1) {
        assertThat(observe(query.queryExecution().executedPlan().toString()))
            .contains("isFinalPlan=true", ", 7)");
      }
    }
  }

  @Test
  void anOperatorsRowCount() {
    spark().range(16).collect();
    Dataset<Long> after = spark().range(16);
    after.collect();
    Dataset<Long> before = spark().range(16);
    var held = before.queryExecution().executedPlan();
    before.collect();
    for (var plan : List.of(after.queryExecution().executedPlan(), held)) {
      assertThat(plan.p(1).metrics().apply("numOutputRows").value()).isEqualTo(16);
    }
  }

  @Test
  void aSecondActionUsesThePlanOfTheFirst() {
    for (int i = 0; i < 2; i++) {
      Dataset<Row> query =
          spark().range(17).repartition(col("id")).selectExpr("spark_partition_id()");
      Map<String, String> unadapted = Map.of("spark.sql.adaptive.enabled", "false");
      List<Row> first = under(unadapted, query::collectAsList);
      if (i == 1) {
        assertThat(observe(query.collectAsList())).isEqualTo(first);
      }
    }
  }

  @Test
  void whatIsPersisted() {
    for (int i = 0; i < 3; i++) {
      Dataset<Long> persisted = spark().range(18).cache();
      assertThat(persisted.count()).isEqualTo(18);
      assertThat(rowsOf(persisted.selectExpr("sum(id)"))).containsExactly("[153]");
      if (i == 1) {
        assertThat(context().getPersistentRDDs()).hasSize(1);
      } else if (i == 2) {
        assertThat(persisted.toDF().queryExecution().optimizedPlan().stats().rowCount().isDefined())
            .isTrue();
      }
      persisted.unpersist(/* blocking= */ true);
      assertThat(context().getPersistentRDDs()).isEmpty();
    }
  }

  @Test
  void aJobGroup() throws Exception {
    Supplier<Dataset<Row>> query = stored(19);
    context().setJobGroup("mine", "a group");
    query.get().collect();
    context().clearJobGroup();
    spark().sparkContext().listenerBus().waitUntilEmpty();
    assertThat(observe(context().statusTracker().getJobIdsForGroup("mine").length)).isPositive();
  }

  @Test
  void theStatusOfJobsAndExecutions() throws Exception {
    withSession(
        "local[2]",
        Map.of(),
        spark -> {
          stored(20).get().collect();
          spark.range(20).selectExpr("uuid()").collect();
          spark.sparkContext().listenerBus().waitUntilEmpty();
          SQLAppStatusStore store = spark.sharedState().statusStore();
          assertThat(store.executionsCount()).isEqualTo(3);
          assertThat(observe(context().statusTracker().getJobIdsForGroup(null).length))
              .isEqualTo(5);
          // The list's type differs by Scala version.
          var executions =
              (scala.collection.Iterable<?>)
                  SQLAppStatusStore.class.getMethod("executionsList").invoke(store);
          for (var each = executions.iterator(); each.hasNext(); ) {
            observe(
                ((SQLExecutionUIData) each.next())
                    .physicalPlanDescription()
                    .replaceAll("uuid\\(.*\\)", ""));
          }
        });
  }
}
