package dev.touchpaper.engine.shortcuts.planstrings;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.hook.Self;
import dev.touchpaper.engine.reflect.EventReaders;
import dev.touchpaper.engine.reflect.Session;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.execution.ExplainMode;
import org.apache.spark.sql.execution.FormattedMode$;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SparkPlanInfo;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.ui.SparkListenerSQLAdaptiveExecutionUpdate;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.jspecify.annotations.Nullable;

/** Where an adaptive plan's text is rendered, and where the status store takes it. */
public final class PlanStringHooks {
  private static final String EXECUTION = "org.apache.spark.sql.execution.";
  private static final String LEFT_OUT = "The plan is not final yet.";

  /** The executions whose latest event has no text. */
  private static final Set<Long> OWED = ConcurrentHashMap.newKeySet();

  private PlanStringHooks() {}

  @Redirect(
      value = EXECUTION + "adaptive.AdaptiveSparkPlanExec#onUpdatePlan(",
      call = EXECUTION + "QueryExecution#explainString(")
  public static String describeStep(
      QueryExecution query,
      ExplainMode mode,
      @Self AdaptiveSparkPlanExec plan,
      @Arg(0) long executionId) {
    // The other modes compile code, or compute statistics that are then kept.
    if (plan.isFinalPlan()
        || !(mode instanceof FormattedMode$)
        || EventReaders.of(Session.of(query).context()).isPresent()) {
      OWED.remove(executionId);
      return query.explainString(mode);
    }
    Shortcut.PLAN_STRINGS.ran();
    OWED.add(executionId);
    return LEFT_OUT;
  }

  @Always
  @Instead(EXECUTION + "ui.LiveExecutionData#physicalPlanDescription_$eq")
  public static boolean keepEarlierText(@Arg(0) @Nullable String text) {
    return LEFT_OUT.equals(text);
  }

  @Always
  @Before(EXECUTION + "ui.SparkListenerSQLExecutionEnd#executionFailure_$eq")
  public static void ending(@Self SparkListenerSQLExecutionEnd end) {
    if (OWED.remove(end.executionId())) {
      QueryExecution query = end.qe();
      try {
        Session.of(query)
            .context()
            .listenerBus()
            .post(
                new SparkListenerSQLAdaptiveExecutionUpdate(
                    end.executionId(),
                    query.explainString(FormattedMode$.MODULE$),
                    SparkPlanInfo.fromSparkPlan(query.executedPlan())));
      } catch (Exception ignored) {
        // The context has stopped. The query's own failure is the one that the test must get.
      }
    }
  }
}
