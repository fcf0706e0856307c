package dev.touchpaper.engine.recording;

import dev.touchpaper.engine.reflect.Scala;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.AccumulableInfo;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.storage.RDDInfo;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Records each stage that ran, and how much it did. */
public final class Stages {
  static final String ROOT_EXECUTION = "spark.sql.execution.root.id";

  /** Below both of these, keeping a result costs about as much as computing it again. */
  private static final long SUBSTANTIAL_ROWS = 10_000;

  private static final long SUBSTANTIAL_CPU_NANOS = 1_000_000_000;

  private record Submission(long time, String query) {}

  private static final Map<Integer, Submission> RUNNING = new ConcurrentHashMap<>();

  /** By query. */
  private static final Map<String, Boolean> SUBSTANTIAL = new ConcurrentHashMap<>();

  private Stages() {}

  public static void posted(Object event) {
    if (event instanceof SparkListenerStageSubmitted submitted) {
      RUNNING.put(
          submitted.stageInfo().stageId(),
          new Submission(Event.now(), queryOf(submitted.properties())));
    } else if (event instanceof SparkListenerStageCompleted completed) {
      Submission submission = RUNNING.remove(completed.stageInfo().stageId());
      if (submission != null && completed.stageInfo().taskMetrics() != null) {
        record(completed.stageInfo(), submission);
      }
    }
  }

  /** The outermost SQL execution that a job is part of, or empty for a job on an RDD. */
  static String queryOf(@Nullable Properties local) {
    return local == null ? "" : local.getProperty(ROOT_EXECUTION, "");
  }

  /** Whether the query that has just ended did enough for its result to be worth keeping. */
  static boolean takeSubstantial(String query) {
    return SUBSTANTIAL.remove(query) != null;
  }

  private static void record(StageInfo stage, Submission submission) {
    long rows = rowsOf(stage);
    if (rows >= SUBSTANTIAL_ROWS
        || stage.taskMetrics().executorCpuTime() >= SUBSTANTIAL_CPU_NANOS) {
      SUBSTANTIAL.put(submission.query(), true);
    }
    Event event =
        new Event("stage")
            .with("start", submission.time())
            .with("end", Event.now())
            .with("query", submission.query())
            .with("tasks", stage.numTasks());
    // Spark does not count the rows of a parallelized collection.
    if (rows > 0 || !Scala.list(stage, "parentIds", Integer.class).isEmpty()) {
      event.with("rows", rows);
    }
    List<RDDInfo> rdds = Scala.list(stage, "rddInfos", RDDInfo.class);
    if (rdds.get(0).storageLevel().isValid()) {
      event.with("id", Contexts.idOfRdd(rdds.get(0).id()));
    }
    event.with("caches", Caches.readAmong(rdds)).write();
  }

  /** The most that it read or wrote, or that any one of its operators produced. */
  private static long rowsOf(StageInfo stage) {
    TaskMetrics metrics = stage.taskMetrics();
    long rows =
        Math.max(
            metrics.inputMetrics().recordsRead() + metrics.shuffleReadMetrics().recordsRead(),
            metrics.shuffleWriteMetrics().recordsWritten());
    for (Tuple2<?, ?> entry : Scala.list(stage, "accumulables", Tuple2.class)) {
      AccumulableInfo metric = (AccumulableInfo) entry._2();
      if (metric.name().contains("number of output rows")
          && metric.value().isDefined()
          && metric.value().get() instanceof Long produced) {
        rows = Math.max(rows, produced);
      }
    }
    return rows;
  }
}
