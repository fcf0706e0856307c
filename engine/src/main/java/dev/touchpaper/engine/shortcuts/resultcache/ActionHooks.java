package dev.touchpaper.engine.shortcuts.resultcache;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.AfterCall;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Self;
import dev.touchpaper.engine.reflect.Session;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;
import scala.runtime.BoxedUnit;

/**
 * Where every action on a Dataset begins, and where it has its rows. A query that is executed goes
 * Spark's own way, with no hook on the stack, so that its call site stays the user's.
 */
public final class ActionHooks {
  static final String DATASET_3 = "?org.apache.spark.sql.Dataset#";
  static final String DATASET_4 = "?org.apache.spark.sql.classic.Dataset#";
  private static final String PLAN = "org.apache.spark.sql.execution.SparkPlan#";

  /** Shake compares executions. For the one with no variation, it sets the variable to nothing. */
  private static final boolean ENABLED =
      Settings.ofThisJvm().shortcuts().contains(Shortcut.RESULT_CACHE)
          && System.getenv(Option.VARY.environmentVariable()) == null;

  private static final ThreadLocal<@Nullable Action> RUNNING = new ThreadLocal<>();
  private static final ThreadLocal<Integer> TAIL = ThreadLocal.withInitial(() -> 0);

  private ActionHooks() {}

  static boolean isEnabled() {
    return ENABLED;
  }

  /** A variation can be chosen for a later context of the same JVM. */
  static boolean isOn() {
    return ENABLED && System.getProperty(Option.VARY.property(), "").isBlank();
  }

  @Before({DATASET_3 + "tailToPython(", DATASET_4 + "tailToPython("})
  public static void tailAsked(@Arg(0) int count) {
    TAIL.set(count);
  }

  @Instead({DATASET_3 + "withAction(", DATASET_4 + "withAction("})
  public static @Nullable Object begin(
      @Arg(0) String name,
      @Arg(1) QueryExecution query,
      @Arg(2) Function1<SparkPlan, Object> body) {
    // These rows must not be taken for those of an action that has not ended.
    RUNNING.remove();
    if (!isOn() || isPartOfAnother(query)) {
      return null;
    }
    Action action = new Action(name, query, TAIL.get());
    byte[] stored = action.reuse();
    if (stored == null) {
      RUNNING.set(action);
      ArrowHooks.executing(action);
      return null;
    }
    return ArrowHooks.send(stored)
        ? BoxedUnit.UNIT
        : StandIn.serve(Rows.read(stored), Session.of(query), name, body);
  }

  private static boolean isPartOfAnother(QueryExecution query) {
    return Session.of(query).context().getLocalProperty("spark.sql.execution.id") != null;
  }

  @After({DATASET_3 + "withAction(", DATASET_4 + "withAction("})
  @SuppressWarnings("ReferenceEquality") // It must be the very action that began.
  public static Object end(Object result, @Arg(1) QueryExecution query) {
    Action action = RUNNING.get();
    RUNNING.remove();
    if (action != null && action.query == query) {
      action.ended();
    }
    return result;
  }

  @Before("org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd#executionFailure_$eq")
  @SuppressWarnings("ReferenceEquality") // It must be the very action that began.
  public static void ending(
      @Self SparkListenerSQLExecutionEnd event, @Arg(0) scala.Option<Throwable> failure) {
    Action action = RUNNING.get();
    if (failure.isDefined() && action != null && action.query == event.qe()) {
      RUNNING.remove();
      action.failed();
    }
  }

  @AfterCall(
      value = {
        DATASET_3 + "collectFromPlan(", DATASET_4 + "collectFromPlan(",
        DATASET_3 + "$anonfun$count$*", DATASET_4 + "$anonfun$count$*",
        DATASET_3 + "$anonfun$isEmpty$*", DATASET_4 + "$anonfun$isEmpty$*",
        DATASET_3 + "$anonfun$collectToPython$*", DATASET_4 + "$anonfun$collectToPython$*",
        DATASET_3 + "$anonfun$tailToPython$*", DATASET_4 + "$anonfun$tailToPython$*"
      },
      call = PLAN + "execute*")
  public static InternalRow[] collected(InternalRow[] collected) {
    Action action = RUNNING.get();
    if (action != null) {
      action.computed(() -> {
        Rows rows = new Rows();
        Arrays.stream(collected).forEach(rows::add);
        return rows.toBytes();
      });
    }
    return collected;
  }

  /** A result is stored only if the test reads it to its end. */
  @AfterCall(
      value = {DATASET_3 + "$anonfun$toLocalIterator$*", DATASET_4 + "$anonfun$toLocalIterator$*"},
      call = PLAN + "executeToIterator")
  public static Iterator<Object> iterating(Iterator<Object> source) {
    Action action = RUNNING.get();
    return action != null && action.wantsResult() ? new Tap(source, action) : source;
  }

  private static final class Tap extends AbstractIterator<Object> {
    private final Iterator<Object> source;
    private final Action action;
    private final Rows rows = new Rows();
    private boolean ended;

    Tap(Iterator<Object> source, Action action) {
      this.source = source;
      this.action = action;
    }

    @Override
    public boolean hasNext() {
      boolean wasEnded = ended;
      ended = true; // A partition that fails leaves the result incomplete for good.
      if (source.hasNext()) {
        ended = wasEnded;
        return true;
      }
      if (!wasEnded) {
        action.computed(rows::toBytes);
      }
      return false;
    }

    @Override
    public Object next() {
      if (!hasNext()) {
        return source.next(); // It throws what Spark would.
      }
      Object row = source.next();
      rows.add(row);
      return row;
    }
  }
}
