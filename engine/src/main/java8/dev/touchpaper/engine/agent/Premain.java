package dev.touchpaper.engine.agent;

import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/**
 * The {@code -javaagent} entry point. This class alone is compiled for Java 8, so that a JVM too
 * old for the engine still starts.
 */
public final class Premain {
  private static final int OLDEST_CLASS_FILE_VERSION = 61;

  private Premain() {}

  public static void premain(@Nullable String arguments, Instrumentation instrumentation)
      throws ReflectiveOperationException {
    if (Double.parseDouble(System.getProperty("java.class.version")) >= OLDEST_CLASS_FILE_VERSION) {
      Class.forName("dev.touchpaper.engine.agent.Agent")
          .getMethod("start", String.class, Instrumentation.class)
          .invoke(null, arguments == null ? "" : arguments, instrumentation);
    } else if (ClassLoader.getSystemResource("org/apache/spark/SparkContext.class") != null) {
      System.err.println(
          "Touchpaper: running plain Spark, because the engine needs Java 17 and this is Java "
              + System.getProperty("java.version"));
    }
  }
}
