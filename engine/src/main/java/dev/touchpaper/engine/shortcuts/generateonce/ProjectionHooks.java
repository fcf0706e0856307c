package dev.touchpaper.engine.shortcuts.generateonce;

import dev.touchpaper.engine.Shortcut;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.hook.Self;
import dev.touchpaper.engine.reflect.Scala;
import dev.touchpaper.engine.support.Recent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.catalyst.expressions.codegen.GenerateUnsafeProjection$;
import org.apache.spark.sql.catalyst.expressions.codegen.GeneratedClass;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/** Goes from a projection's expressions straight to its class. */
public final class ProjectionHooks {
  private static final String CODEGEN = "org.apache.spark.sql.catalyst.expressions.codegen.";
  private static final String UNSAFE = CODEGEN + "GenerateUnsafeProjection$#";
  private static final String MUTABLE = CODEGEN + "GenerateMutableProjection$#";
  private static final String SAFE = CODEGEN + "GenerateSafeProjection$#create(Lscala/";
  private static final String INSTANTIATE = CODEGEN + "GeneratedClass#generate";
  private static final String SCALA_2_12 = "(Lscala/collection/Seq;Z)";
  private static final String SCALA_2_13 = "(Lscala/collection/immutable/Seq;Z)";
  private static final Object[] NO_REFERENCES = {};
  private static final Recent<List<Object>, GeneratedClass> CLASSES = new Recent<>(500);

  private ProjectionHooks() {}

  @Instead({"?" + UNSAFE + "generate" + SCALA_2_12, "?" + UNSAFE + "generate" + SCALA_2_13})
  public static @Nullable Object knownColumns(@Arg(0) Object expressions) {
    List<Object> columns = columnsOf(expressions);
    GeneratedClass generated = columns == null ? null : CLASSES.get(columns);
    if (generated == null) {
      return null;
    }
    Shortcut.GENERATE_ONCE.ran();
    return generated.generate(NO_REFERENCES);
  }

  @Instead({
    "?" + UNSAFE + "create" + SCALA_2_12, "?" + UNSAFE + "create" + SCALA_2_13,
    "?" + MUTABLE + "create" + SCALA_2_12, "?" + MUTABLE + "create" + SCALA_2_13
  })
  public static @Nullable Object known(
      @Self Object generator, @Arg(0) Object expressions, @Arg(1) boolean sharesSubexpressions) {
    StageProjections.Generated known =
        StageProjections.find(List.of(generator, sharesSubexpressions), expressions);
    return known == null ? null : known.newInstance();
  }

  @Redirect(
      value = {UNSAFE + "create", MUTABLE + "create"},
      call = INSTANTIATE)
  public static Object remember(
      GeneratedClass generated,
      Object[] references,
      @Self Object generator,
      @Arg(0) Object expressions,
      @Arg(1) boolean sharesSubexpressions) {
    boolean mayCopyColumns =
        generator instanceof GenerateUnsafeProjection$ && references.length == 0;
    List<Object> columns = mayCopyColumns ? columnsOf(expressions) : null;
    if (columns != null) {
      CLASSES.put(columns, generated);
    } else {
      StageProjections.remember(
          List.of(generator, sharesSubexpressions),
          expressions,
          generated,
          Arrays.asList(references));
    }
    return generated.generate(references);
  }

  /** This kind, which makes objects of rows, has the row that it fills as its last reference. */
  @Instead(SAFE)
  public static @Nullable Object knownSafe(@Self Object generator, @Arg(0) Object expressions) {
    StageProjections.Generated known = StageProjections.find(generator, expressions);
    if (known == null) {
      return null;
    }
    StructType result = new StructType();
    for (Expression each : Scala.elements(expressions, Expression.class)) {
      result = result.add("", each.dataType());
    }
    return known.newInstance(new SpecificInternalRow(result));
  }

  @Redirect(value = SAFE, call = INSTANTIATE)
  public static Object rememberSafe(
      GeneratedClass generated,
      Object[] references,
      @Self Object generator,
      @Arg(0) Object expressions) {
    StageProjections.remember(
        generator,
        expressions,
        generated,
        Arrays.asList(references).subList(0, references.length - 1));
    return generated.generate(references);
  }

  @Before("org.apache.spark.SparkEnv#stop")
  public static void forgetStages() {
    StageProjections.forget();
  }

  /** Null unless each expression is a column. */
  private static @Nullable List<Object> columnsOf(Object expressions) {
    List<Object> columns = new ArrayList<>();
    for (Expression expression : Scala.elements(expressions, Expression.class)) {
      if (!((expression instanceof Alias alias ? alias.child() : expression)
              instanceof BoundReference column)
          || hasUserDefinedType(column)) {
        return null;
      }
      Collections.addAll(columns, column.ordinal(), column.dataType(), column.nullable());
    }
    return columns;
  }

  /** Such types can be equal and yet stored differently. */
  static boolean hasUserDefinedType(Expression expression) {
    return expression.dataType().existsRecursively(type -> type instanceof UserDefinedType);
  }
}
