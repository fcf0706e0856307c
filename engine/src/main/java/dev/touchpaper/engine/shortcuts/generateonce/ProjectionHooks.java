package dev.touchpaper.engine.shortcuts.generateonce;

import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.hook.Self;
import dev.touchpaper.engine.reflect.Scala;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeAndComment;
import org.apache.spark.sql.catalyst.expressions.codegen.GenerateUnsafeProjection$;
import org.apache.spark.sql.catalyst.expressions.codegen.GeneratedClass;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/** Goes from the expressions of a projection or a predicate straight to its class. */
public final class ProjectionHooks {
  private static final String CODEGEN = "org.apache.spark.sql.catalyst.expressions.codegen.";
  private static final String UNSAFE = CODEGEN + "GenerateUnsafeProjection$#";
  private static final String MUTABLE = CODEGEN + "GenerateMutableProjection$#";
  private static final String SAFE = CODEGEN + "GenerateSafeProjection$#create(Lscala/";
  private static final String PREDICATE =
      CODEGEN
          + "GeneratePredicate$#create(Lorg/apache/spark/sql/catalyst/expressions/Expression;Z)";
  private static final String INSTANTIATE = CODEGEN + "GeneratedClass#generate";
  private static final String SCALA_2_12 = "(Lscala/collection/Seq;Z)";
  private static final String SCALA_2_13 = "(Lscala/collection/immutable/Seq;Z)";

  private static final GeneratedClasses OF_COLUMNS = new GeneratedClasses(500);
  private static final GeneratedClasses OF_STAGES = new GeneratedClasses(64);

  private ProjectionHooks() {}

  /** This comes before Spark canonicalizes the expressions, which costs more than the lookup. */
  @Instead({"?" + UNSAFE + "generate" + SCALA_2_12, "?" + UNSAFE + "generate" + SCALA_2_13})
  public static @Nullable Object knownColumns(@Arg(0) Object expressions) {
    GeneratedClasses.Generated known = OF_COLUMNS.find(columnsOf(expressions), expressions);
    return known == null ? null : known.newInstance();
  }

  @Instead({
    "?" + UNSAFE + "create" + SCALA_2_12, "?" + UNSAFE + "create" + SCALA_2_13,
    "?" + MUTABLE + "create" + SCALA_2_12, "?" + MUTABLE + "create" + SCALA_2_13
  })
  public static @Nullable Object known(
      @Self Object generator, @Arg(0) Object expressions, @Arg(1) boolean sharesSubexpressions) {
    List<Object> columns =
        generator instanceof GenerateUnsafeProjection$ ? columnsOf(expressions) : null;
    GeneratedClasses.Generated known =
        columns != null
            ? OF_COLUMNS.find(columns, expressions)
            : OF_STAGES.find(
                StageProjections.key(List.of(generator, sharesSubexpressions), expressions),
                expressions);
    return known == null ? null : known.newInstance();
  }

  @Instead(PREDICATE)
  public static @Nullable Object knownPredicate(
      @Self Object generator, @Arg(0) Expression condition, @Arg(1) boolean sharesSubexpressions) {
    GeneratedClasses.Generated known =
        OF_STAGES.find(
            StageProjections.key(List.of(generator, sharesSubexpressions), condition), condition);
    return known == null ? null : known.newInstance();
  }

  @Redirect(
      value = {UNSAFE + "create", MUTABLE + "create", PREDICATE},
      call = INSTANTIATE)
  public static Object remember(
      GeneratedClass generated, Object[] references, @Arg(0) Object expressions) {
    GeneratedClasses.generated(expressions, generated, Arrays.asList(references));
    return generated.generate(references);
  }

  /** This kind, which makes objects of rows, has the row that it fills as its last reference. */
  @Instead(SAFE)
  public static @Nullable Object knownSafe(@Self Object generator, @Arg(0) Object expressions) {
    GeneratedClasses.Generated known =
        OF_STAGES.find(StageProjections.key(generator, expressions), expressions);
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
      GeneratedClass generated, Object[] references, @Arg(0) Object expressions) {
    GeneratedClasses.generated(
        expressions, generated, Arrays.asList(references).subList(0, references.length - 1));
    return generated.generate(references);
  }

  @Before(CODEGEN + "CodeGenerator$#compile")
  public static void compiling(@Arg(0) CodeAndComment code) {
    GeneratedClasses.compiling(code.body());
  }

  @Before("org.apache.spark.SparkEnv#stop")
  public static void forgetStages() {
    OF_STAGES.clear();
  }

  /** What decides the code of a projection that only copies columns; null for any other. */
  private static @Nullable List<Object> columnsOf(Object expressions) {
    List<Object> columns = new ArrayList<>();
    for (Expression expression : Scala.elements(expressions, Expression.class)) {
      // User-defined types can be equal and yet stored differently.
      if (!((expression instanceof Alias alias ? alias.child() : expression)
              instanceof BoundReference column)
          || column.dataType().existsRecursively(type -> type instanceof UserDefinedType)) {
        return null;
      }
      Collections.addAll(columns, column.ordinal(), column.dataType(), column.nullable());
    }
    columns.add(SQLConf.get().methodSplitThreshold());
    return columns;
  }
}
