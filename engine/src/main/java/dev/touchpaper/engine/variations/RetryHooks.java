package dev.touchpaper.engine.variations;

import static dev.touchpaper.core.settings.Variation.Kind.RETRIES;

import dev.touchpaper.core.reflect.Rethrow;
import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.Before;
import org.apache.spark.BarrierTaskContext;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.executor.CommitDeniedException;

/**
 * Ends each task's first attempt as speculation ends the slower of two: killed with its work done,
 * or refused its commit. Spark's scheduler then runs it again, drops the first attempt's
 * accumulator updates and files, and counts no failure, so real failures keep their allowance.
 */
public final class RetryHooks {
  private static final String REASON = "touchpaper runs every task twice";

  private RetryHooks() {}

  @After({
    "org.apache.spark.scheduler.ResultTask#runTask",
    "org.apache.spark.scheduler.ShuffleMapTask#runTask"
  })
  public static Object kill(Object result) {
    if (ActiveVariation.is(RETRIES) && isDoomed(TaskContext.get())) {
      throw new TaskKilledException(REASON);
    }
    return result;
  }

  /** An attempt that has committed its files must not be lost afterwards. */
  @Before("org.apache.spark.scheduler.OutputCommitCoordinator#canCommit")
  public static void denyCommit() {
    if (ActiveVariation.is(RETRIES)) {
      TaskContext task = TaskContext.get();
      if (task != null && isDoomed(task)) {
        throw Rethrow.asIs(
            new CommitDeniedException(
                REASON, task.stageId(), task.partitionId(), task.attemptNumber()));
      }
    }
  }

  /** Spark never runs one task of a barrier stage again by itself. */
  private static boolean isDoomed(TaskContext task) {
    return task.attemptNumber() == 0 && !(task instanceof BarrierTaskContext);
  }
}
