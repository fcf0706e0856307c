package dev.touchpaper.conformance.probes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.ui.SQLAppStatusStore;
import org.apache.spark.sql.execution.ui.SQLExecutionUIData;
import org.apache.spark.sql.execution.ui.SparkListenerSQLAdaptiveExecutionUpdate;
import org.junit.jupiter.api.Test;

/** The text of an adaptive plan, wherever Spark sends it. */
class PlanTextProbe extends Probe {
  /** Its stages run one after the other, so each step's text is the same in every run. */
  private static Dataset<Row> twoShuffles(String condition) {
    return spark()
        .range(0, 20, 1, 2)
        .selectExpr("id % 4 as k")
        .groupBy("k")
        .count()
        .where(condition)
        .groupBy("count")
        .sum("k");
  }

  private static String lastStoredText() throws Exception {
    spark().sparkContext().listenerBus().waitUntilEmpty();
    // The list's type differs by Scala version.
    Object executions =
        SQLAppStatusStore.class
            .getMethod("executionsList")
            .invoke(spark().sharedState().statusStore());
    return ((SQLExecutionUIData) ((scala.collection.Iterable<?>) executions).last())
        .physicalPlanDescription();
  }

  @Test
  void theStatusStoreHasTheFinalPlan() throws Exception {
    observeRows(twoShuffles("count > 0"));

    assertThat(observe(lastStoredText())).contains("isFinalPlan=true");
  }

  @Test
  void theStatusStoreHasAFailedQuerysLastStep() throws Exception {
    observeFailure(twoShuffles("assert_true(count = 0) is null")::collect);

    assertThat(observe(lastStoredText())).contains("Current Plan");
  }

  @Test
  void aListenerGetsEveryStep() throws Exception {
    List<String> steps = new CopyOnWriteArrayList<>();
    SparkListener listener =
        new SparkListener() {
          @Override
          public void onOtherEvent(SparkListenerEvent event) {
            if (event instanceof SparkListenerSQLAdaptiveExecutionUpdate step) {
              steps.add(step.physicalPlanDescription());
            }
          }
        };
    withSession(
        "local[2]",
        Map.of(),
        spark -> {
          spark.sparkContext().addSparkListener(listener);
          twoShuffles("count > 0").collect();
          spark.sparkContext().listenerBus().waitUntilEmpty();
        });

    assertThat(observe(steps))
        .hasSizeGreaterThan(2)
        .allMatch(text -> text.contains("AdaptiveSparkPlan"));
  }
}
