package dev.touchpaper.engine.shortcuts.compileonce;

import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.hook.TargetField;
import dev.touchpaper.engine.hook.WithoutContext;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.ClassBodyEvaluator;

/** Gives Spark an evaluator that remembers. Spark configures and questions it as usual. */
public final class CompileHooks {
  private static final String UNTIL_4_2 =
      "?org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator$#doCompile";
  private static final String FROM_4_3 =
      "?org.apache.spark.sql.catalyst.expressions.codegen.JaninoCodeCompiler$#compile";

  private CompileHooks() {}

  @WithoutContext
  @Redirect(
      value = {UNTIL_4_2, FROM_4_3},
      call = "org.codehaus.janino.ClassBodyEvaluator#<init>()")
  public static ClassBodyEvaluator newEvaluator() {
    return new RememberingEvaluator();
  }

  @WithoutContext
  @Redirect(
      value = {UNTIL_4_2, FROM_4_3},
      call = "org.codehaus.janino.ClassBodyEvaluator#cook(Ljava/lang/String;Ljava/lang/String;)")
  public static void cook(ClassBodyEvaluator evaluator, String fileName, String source)
      throws CompileException {
    if (evaluator instanceof RememberingEvaluator remembering) {
      remembering.recallOrCook(fileName, source);
    } else {
      evaluator.cook(fileName, source);
    }
  }

  /**
   * Spark lists a generated method's parameters in the order of a hash set of these, and their hash
   * includes that of a class, which is arbitrary. This picks the same order in every JVM.
   */
  @Always
  @After("org.apache.spark.sql.catalyst.expressions.codegen.VariableValue#hashCode")
  public static int stableHash(int arbitrary, @TargetField("variableName") String name) {
    return name.hashCode();
  }
}
