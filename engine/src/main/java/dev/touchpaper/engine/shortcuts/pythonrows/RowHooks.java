package dev.touchpaper.engine.shortcuts.pythonrows;

import dev.touchpaper.engine.Shortcut;
import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Self;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.python.PythonRDD;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag$;

/** Passes pickled rows through a Python function that would return them as they are. */
public final class RowHooks {
  private static final Set<Integer> IDENTITIES = ConcurrentHashMap.newKeySet();

  private RowHooks() {}

  /** Called from Python. */
  public static void passThrough(JavaRDD<?> identity) {
    IDENTITIES.add(identity.id());
  }

  /** The next context numbers its RDDs from zero again. */
  @Always
  @Before("org.apache.spark.SparkContext$#clearActiveContext")
  public static void forget() {
    IDENTITIES.clear();
  }

  @Instead("org.apache.spark.api.python.PythonRDD#compute")
  public static scala.collection.@Nullable Iterator<?> compute(
      @Self PythonRDD rdd, @Arg(0) Partition split, @Arg(1) TaskContext task) {
    if (!IDENTITIES.contains(rdd.id())) {
      return null;
    }
    Shortcut.PYTHON_ROWS.ran();
    return rdd.firstParent(ClassTag$.MODULE$.AnyRef()).iterator(split, task);
  }
}
