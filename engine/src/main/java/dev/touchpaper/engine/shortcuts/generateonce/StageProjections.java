package dev.touchpaper.engine.shortcuts.generateonce;

import dev.touchpaper.engine.Shortcut;
import dev.touchpaper.engine.reflect.Scala;
import dev.touchpaper.engine.support.Library;
import dev.touchpaper.engine.support.Recent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.codegen.GeneratedClass;
import org.apache.spark.sql.types.ObjectType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The projections that the first tasks of a stage have generated, for the rest. */
final class StageProjections {
  private static final Recent<List<Object>, Generated> KNOWN = new Recent<>(64);

  private StageProjections() {}

  /** A class, and what its code refers to. */
  record Generated(GeneratedClass type, List<Object> references) {
    Object newInstance(Object... moreReferences) {
      Shortcut.GENERATE_ONCE.ran();
      List<Object> all = new ArrayList<>(references);
      Collections.addAll(all, moreReferences);
      return type.generate(all.toArray());
    }
  }

  /**
   * @param generator whatever, beside the expressions, decides the code
   */
  static @Nullable Generated find(Object generator, Object expressions) {
    List<Object> key = key(generator, expressions);
    return key == null ? null : KNOWN.get(key);
  }

  static void remember(
      Object generator, Object expressions, GeneratedClass type, List<Object> references) {
    for (Object reference : references) {
      if (!(reference instanceof String || reference instanceof UTF8String)) {
        return;
      }
    }
    List<Object> key = key(generator, expressions);
    if (key != null) {
      KNOWN.put(key, new Generated(type, List.copyOf(references)));
    }
  }

  static void forget() {
    KNOWN.clear();
  }

  private static @Nullable List<Object> key(Object generator, Object expressions) {
    TaskContext task = TaskContext.get();
    if (task == null) {
      return null;
    }

    // Each context numbers its stages from zero, and gives its tasks a loader of their own.
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    List<Object> key =
        new ArrayList<>(Arrays.asList(context, task.stageId(), generator, expressions));
    try {
      for (Expression each : Scala.elements(expressions, Expression.class)) {
        if (!addLiterals(each, key)) {
          return null;
        }
      }
    } catch (Exception e) { // An expression may have no type, and Scala throws that undeclared.
      return null;
    }
    return key;
  }

  /**
   * Adds the values as Java compares them, since Scala takes -0.0 for 0.0. Returns false if
   * comparing the expression could run the user's code.
   */
  private static boolean addLiterals(Expression expression, List<Object> key) {
    if (!Library.contains(expression.getClass())
        || expression instanceof UserDefinedExpression
        || ProjectionHooks.hasUserDefinedType(expression)) {
      return false;
    }
    if (expression instanceof Literal literal && literal.value() != null) {
      key.add(literal.value());
      return !(literal.dataType() instanceof ObjectType);
    }
    for (Expression child : Scala.list(expression, "children", Expression.class)) {
      if (!addLiterals(child, key)) {
        return false;
      }
    }
    return true;
  }
}
