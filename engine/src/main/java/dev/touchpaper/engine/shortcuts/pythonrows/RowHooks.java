package dev.touchpaper.engine.shortcuts.pythonrows;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Self;
import dev.touchpaper.engine.reflect.IdentityRdds;
import dev.touchpaper.engine.support.SelfCheck;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.python.PythonRDD;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag$;

/** Passes pickled rows through a Python function that would return them as they are. */
public final class RowHooks {
  private static final ThreadLocal<Boolean> IS_CHECKING = ThreadLocal.withInitial(() -> false);

  private RowHooks() {}

  /** Called from Python. */
  public static void passThrough(JavaRDD<?> identity) {
    IdentityRdds.add(identity.rdd());
  }

  /** The next context numbers its RDDs from zero again. */
  @Always
  @Before("org.apache.spark.SparkContext$#clearActiveContext")
  public static void forget() {
    IdentityRdds.clear();
  }

  @Instead("org.apache.spark.api.python.PythonRDD#compute")
  public static scala.collection.@Nullable Iterator<?> compute(
      @Self PythonRDD rdd, @Arg(0) Partition split, @Arg(1) TaskContext task) {
    if (!IdentityRdds.contains(rdd) || (SelfCheck.ON && IS_CHECKING.get())) {
      return null;
    }
    if (SelfCheck.ON) {
      compareWithWorker(rdd, split, task);
    }
    Shortcut.PYTHON_ROWS.ran();
    return input(rdd, split, task);
  }

  private static scala.collection.Iterator<?> input(
      PythonRDD rdd, Partition split, TaskContext task) {
    return rdd.firstParent(ClassTag$.MODULE$.AnyRef()).iterator(split, task);
  }

  private static void compareWithWorker(PythonRDD rdd, Partition split, TaskContext task) {
    IS_CHECKING.set(true);
    try {
      SelfCheck.compare(
          Shortcut.PYTHON_ROWS,
          "a partition's rows",
          PickledRows.read(rdd.compute(split, task)),
          PickledRows.read(input(rdd, split, task)));
    } finally {
      IS_CHECKING.remove();
    }
  }
}
