package dev.touchpaper.benchmarks.suites;

import java.util.Locale;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/**
 * The base class that most projects write for themselves. The system property {@value
 * #SESSION_SCOPE} says how long a session lives: {@code shared} (the default), {@code class} or
 * {@code test}.
 */
public abstract class SparkSuite {
  public static final String SESSION_SCOPE = "benchmarks.session";

  private enum Scope {
    SHARED,
    CLASS,
    TEST
  }

  private static final Scope SCOPE =
      Scope.valueOf(System.getProperty(SESSION_SCOPE, "shared").toUpperCase(Locale.ROOT));

  protected SparkSession spark;

  @BeforeEach
  final void openSession() {
    spark = SparkSession.builder().master("local[*]").getOrCreate();
  }

  @AfterEach
  final void endTest() {
    stopSessionIf(Scope.TEST);
  }

  @AfterAll
  static void endClass() {
    stopSessionIf(Scope.CLASS);
  }

  private static void stopSessionIf(Scope ended) {
    if (SCOPE == ended) {
      SparkSession.active().stop();
    }
  }
}
