package dev.touchpaper.conformance.probes;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeoutException;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.SparkSession;

/** Counts a listener's events, and adds up the metrics in them that do not depend on timing. */
final class Events extends SparkListener {
  private final Map<String, Long> totals = new ConcurrentSkipListMap<>();

  private final Set<Integer> stages = ConcurrentHashMap.newKeySet();

  static Map<String, Long> during(SparkSession spark, Runnable action) throws TimeoutException {
    Events events = new Events();
    spark.sparkContext().listenerBus().waitUntilEmpty();
    spark.sparkContext().addSparkListener(events);
    try {
      action.run();
      spark.sparkContext().listenerBus().waitUntilEmpty();
    } finally {
      spark.sparkContext().removeSparkListener(events);
    }
    return events.totals;
  }

  private void add(String name, long amount) {
    totals.merge(name, amount, Long::sum);
  }

  @Override
  public void onJobEnd(SparkListenerJobEnd job) {
    add("jobs", 1);
  }

  @Override
  public void onStageCompleted(SparkListenerStageCompleted stage) {
    add("stages", 1);
  }

  @Override
  public void onStageSubmitted(SparkListenerStageSubmitted stage) {
    stages.add(stage.stageInfo().stageId());
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd task) {
    if (!stages.contains(task.stageId())) {
      return; // The tasks of an earlier job that failed end when they will.
    }
    add("tasks " + task.taskType() + " " + task.taskInfo().taskLocality(), 1);
    if (task.taskMetrics() != null) {
      add("bytes shuffled", task.taskMetrics().shuffleWriteMetrics().bytesWritten());
      add("records shuffled", task.taskMetrics().shuffleWriteMetrics().recordsWritten());
      add("bytes fetched", task.taskMetrics().shuffleReadMetrics().totalBytesRead());
      add("blocks fetched", task.taskMetrics().shuffleReadMetrics().totalBlocksFetched());
      add("records read", task.taskMetrics().inputMetrics().recordsRead());
    }
  }
}
