package dev.touchpaper.engine.shortcuts.generateonce;

import dev.touchpaper.engine.Shortcut;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.support.Recent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.codegen.GeneratedClass;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/** Goes from a projection's columns straight to its class. */
public final class ProjectionHooks {
  private static final String CODEGEN = "org.apache.spark.sql.catalyst.expressions.codegen.";
  private static final String GENERATOR = CODEGEN + "GenerateUnsafeProjection$";
  private static final Object[] NO_REFERENCES = {};
  private static final Recent<List<Object>, GeneratedClass> CLASSES = new Recent<>(500);

  private ProjectionHooks() {}

  @Instead({
    "?" + GENERATOR + "#generate(Lscala/collection/Seq;Z)",
    "?" + GENERATOR + "#generate(Lscala/collection/immutable/Seq;Z)"
  })
  public static @Nullable Object known(@Arg(0) Object expressions) {
    List<Object> columns = columnsOf(expressions);
    GeneratedClass generated = columns == null ? null : CLASSES.get(columns);
    if (generated == null) {
      return null;
    }
    Shortcut.GENERATE_ONCE.ran();
    return generated.generate(NO_REFERENCES);
  }

  @Redirect(value = GENERATOR + "#create", call = CODEGEN + "GeneratedClass#generate")
  public static Object remember(
      GeneratedClass generated, Object[] references, @Arg(0) Object expressions) {
    List<Object> columns = references.length == 0 ? columnsOf(expressions) : null;
    if (columns != null) {
      CLASSES.put(columns, generated);
    }
    return generated.generate(references);
  }

  /**
   * Null unless each expression is a column. User-defined types can be equal and yet stored
   * differently.
   */
  private static @Nullable List<Object> columnsOf(Object expressions) {
    List<Object> columns = new ArrayList<>();
    for (scala.collection.Iterator<?> each =
            ((scala.collection.Iterable<?>) expressions).iterator();
        each.hasNext(); ) {
      Object expression = each.next();
      if (!((expression instanceof Alias alias ? alias.child() : expression)
              instanceof BoundReference column)
          || column.dataType().existsRecursively(type -> type instanceof UserDefinedType)) {
        return null;
      }
      Collections.addAll(columns, column.ordinal(), column.dataType(), column.nullable());
    }
    return columns;
  }
}
