package dev.touchpaper.engine.timing;

import static dev.touchpaper.engine.recording.EventLog.safely;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Self;
import dev.touchpaper.engine.recording.Actions;
import dev.touchpaper.engine.recording.Caches;
import dev.touchpaper.engine.recording.Contexts;
import dev.touchpaper.engine.recording.Inputs;
import dev.touchpaper.engine.recording.Spans;
import dev.touchpaper.engine.recording.Stages;

/** They run on any master, since a report is as useful for tests on a cluster. */
public final class TimingHooks {
  private static final boolean ON = Settings.ofThisJvm().has(Option.REPORT);

  private static final String NEW_CONTEXT =
      "org.apache.spark.SparkContext#<init>(Lorg/apache/spark/SparkConf;)";
  private static final String STOP = "org.apache.spark.SparkContext#stop(I)";
  private static final String RUN_JOB = "org.apache.spark.scheduler.DAGScheduler#runJob";
  private static final String SESSION_3 = "?org.apache.spark.sql.SparkSession$Builder#getOrCreate";
  private static final String SESSION_4 =
      "?org.apache.spark.sql.classic.SparkSession$Builder#getOrCreate";
  private static final String STATE_3 =
      "?org.apache.spark.sql.SparkSession$#instantiateSessionState";
  private static final String STATE_4 =
      "?org.apache.spark.sql.classic.SparkSession$#instantiateSessionState";
  private static final String PHASE =
      "org.apache.spark.sql.catalyst.QueryPlanningTracker#measurePhase";
  private static final String RESOLVE =
      "org.apache.spark.sql.execution.datasources.DataSource#resolveRelation(";
  private static final String CACHE = "org.apache.spark.sql.execution.columnar.CachedRDDBuilder#";

  private TimingHooks() {}

  @Always
  @Before({NEW_CONTEXT, RUN_JOB})
  public static void enteringWith(@Arg(0) Object argument) {
    if (ON) {
      Spans.enter(argument);
    }
  }

  @Always
  @Before(STOP)
  public static void enteringCore(@Self Object receiver) {
    if (ON) {
      Spans.enter(receiver);
    }
  }

  /** Apart from the one above, since the weaver leaves out a whole hook where there is no SQL. */
  @Always
  @Before({PHASE, RESOLVE, SESSION_3, SESSION_4, STATE_3, STATE_4})
  public static void enteringSql(@Self Object receiver) {
    enteringCore(receiver);
  }

  @Always
  @After(NEW_CONTEXT)
  public static void contextStarted(@Arg(0) Object conf) {
    if (ON) {
      safely(() -> Contexts.started(conf));
    }
  }

  @Always
  @After(STOP)
  public static void contextStopped(@Self Object context) {
    if (ON) {
      Spans.leave(context, "stop").write();
    }
  }

  @Always
  @After({SESSION_3, SESSION_4, STATE_3, STATE_4})
  public static Object sessionBuilt(Object result, @Self Object builder) {
    if (ON) {
      Spans.leave(builder, "session").write();
    }
    return result;
  }

  @Always
  @After(PHASE)
  public static Object planned(Object result, @Self Object tracker) {
    if (ON) {
      Spans.leave(tracker, "planning").write();
    }
    return result;
  }

  @Always
  @After(RESOLVE)
  public static Object inputOpened(Object relation, @Self Object source) {
    if (ON) {
      safely(() -> Inputs.opened(source, relation));
    }
    return relation;
  }

  @Always
  @After(RUN_JOB)
  public static void jobRan(@Arg(0) Object rdd, @Arg(2) Object partitions, @Arg(5) Object local) {
    if (ON) {
      safely(() -> Actions.jobRan(rdd, partitions, local));
    }
  }

  /** Unlike a listener, this runs on the thread that posts, and before the action returns. */
  @Always
  @Before("org.apache.spark.scheduler.LiveListenerBus#post(")
  public static void posting(@Arg(0) Object event) {
    if (ON) {
      safely(() -> {
        Stages.posted(event);
        Actions.posted(event);
      });
    }
  }

  @Always
  @Before("org.apache.spark.SparkContext#persistRDD")
  public static void rddPersisted(@Arg(0) Object rdd) {
    if (ON) {
      safely(() -> Caches.persisted(rdd));
    }
  }

  @Always
  @After(CACHE + "<init>")
  public static void datasetPersisted(@Self Object cache) {
    rddPersisted(cache);
  }

  /** The first makes the RDD that holds the rows, and the second a cache for refreshed input. */
  @Always
  @After({CACHE + "buildBuffers", CACHE + "copy("})
  public static Object cacheContinued(Object successor, @Self Object cache) {
    if (ON) {
      safely(() -> Caches.continued(cache, successor));
    }
    return successor;
  }
}
