package dev.touchpaper.engine.shortcuts.resultcache;

import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Self;
import dev.touchpaper.engine.hook.TargetField;
import dev.touchpaper.engine.hook.WithoutContext;
import dev.touchpaper.engine.reflect.EventReaders;
import org.apache.spark.sql.execution.QueryExecution;
import org.jspecify.annotations.Nullable;

/** The methods by which a test can see what executing a query has left behind. */
public final class LookHooks {
  private static final String QUERY = "org.apache.spark.sql.execution.QueryExecution#";
  private static final String TRACKER = "org.apache.spark.SparkStatusTracker";
  private static final String STORE = "org.apache.spark.status.AppStatusStore#";
  private static final String SQL_STORE = "org.apache.spark.sql.execution.ui.SQLAppStatusStore#";

  /** Whether a test has been given ids of jobs that did run, which it may then ask about. */
  private static volatile boolean knowsIds;

  private LookHooks() {}

  @WithoutContext
  @Before({
    QUERY + "optimizedPlan()",
    QUERY + "sparkPlan()",
    QUERY + "executedPlan()",
    QUERY + "tracker()"
  })
  public static void planRead(@Self QueryExecution query) {
    // Only Spark's own listeners can be hearing of a query that is in the history.
    if (ActionHooks.isEnabled() && !EventReaders.isTheirThread()) {
      History.lookedAt(query, History.take(query));
    }
  }

  @Before(TRACKER + "#getJobIdsForGroup")
  public static void groupRead(@Arg(0) @Nullable String group) {
    // A query in a group is always executed.
    if (group == null) {
      History.statusRead();
    }
    knowsIds = true;
  }

  @Before({TRACKER + "#getJobIdsForTag", TRACKER + "#getActive*"})
  public static void idsRead() {
    knowsIds = true;
  }

  @Before({TRACKER + "#getJobInfo", TRACKER + "#getStageInfo"})
  public static void jobRead() {
    if (!knowsIds) {
      History.statusRead();
    }
  }

  @Before({STORE + "jobsList(", STORE + "stageList("})
  public static void jobsRead() {
    boolean byTracker =
        StackWalker.getInstance()
            .walk(frames -> frames.limit(8).anyMatch(each -> each.getClassName().equals(TRACKER)));
    if (!byTracker) {
      History.statusRead();
    }
  }

  @Before({SQL_STORE + "executionsList(", SQL_STORE + "executionsCount("})
  public static void executionsRead() {
    History.statusRead();
  }

  @After("org.apache.spark.sql.execution.SQLExecution$#nextExecutionId")
  public static long executionId(long fresh) {
    return Skipped.executionId(fresh);
  }

  /** The user's listeners are on this queue. */
  @Instead("org.apache.spark.scheduler.AsyncEventQueue#post(")
  public static boolean unheard(@TargetField("name") String queue) {
    return queue.equals("shared") && Skipped.isUnheard();
  }

  @Always
  @Before("org.apache.spark.SparkContext$#clearActiveContext")
  public static void contextStopped() {
    knowsIds = false;
    History.contextStopped();
    Persisted.forgetAll();
  }
}
