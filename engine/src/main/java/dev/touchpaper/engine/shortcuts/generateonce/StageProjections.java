package dev.touchpaper.engine.shortcuts.generateonce;

import dev.touchpaper.engine.reflect.Scala;
import dev.touchpaper.engine.serial.CompactForm;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;

/** Tells which of the projections that a stage's tasks generate are bound to have the same code. */
final class StageProjections {
  private static final int LARGEST_KEY = 1 << 20;

  private StageProjections() {}

  /**
   * All that the code can depend on, or null outside a task and for expressions that are not
   * Spark's own.
   *
   * <p>Expressions go by their serial form, because {@code equals} leaves out too much: a cast
   * keeps the settings that it was made under in fields of its own, and Scala takes -0.0 for 0.0.
   *
   * @param generator whatever, beside the expressions, decides the code
   * @param expressions one, or a Scala sequence of them
   */
  static @Nullable List<Object> key(Object generator, Object expressions) {
    TaskContext task = TaskContext.get();
    // Each context numbers its stages from zero, and gives its tasks a loader of their own.
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    if (task == null || context == null) {
      return null;
    }
    Object graph =
        expressions instanceof Expression
            ? expressions
            : Scala.elements(expressions, Object.class).toArray();
    ByteBuffer state = CompactForm.stateOf(graph, context, LARGEST_KEY);
    // One stage can hold the RDDs of several sessions, each of which brings its own settings.
    Map<String, String> settings = new HashMap<>(SQLConf.get().settings());
    return state == null ? null : List.of(context, task.stageId(), generator, settings, state);
  }
}
