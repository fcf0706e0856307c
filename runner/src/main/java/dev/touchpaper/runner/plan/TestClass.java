package dev.touchpaper.runner.plan;

import dev.touchpaper.runner.project.TestModule;
import java.util.List;

/**
 * A class whose name says that it has tests.
 *
 * @param name its binary name
 * @param sourceFile with its package
 * @param methods the test methods that it declares itself
 * @param settings equal for classes that can share a running Spark, as far as annotations tell
 */
public record TestClass(
    TestModule module,
    String name,
    String sourceFile,
    List<String> methods,
    boolean endToEnd,
    String settings) {
  public static final String END_TO_END_TAG = "e2e";

  /** The same on every machine. */
  public String id() {
    return module.name().isEmpty() ? name : module.name() + "/" + name;
  }
}
