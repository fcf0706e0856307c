package dev.touchpaper.conformance.probes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.TestInfo;

/** What all probes share: a session that they stop at will, and a notebook. */
abstract class Probe {
  /** The folder, under the working one, with a file for each test. */
  static final String OBSERVATIONS = "observations";

  /** Ids that Spark or the JVM makes up, which differ from one stock run to the next. */
  private static final Pattern GENERATED =
      Pattern.compile(
          "#\\d+|plan_id=\\d+|\\$\\$Lambda[$\\d]*/0x\\p{XDigit}+|@\\p{XDigit}{5,8}|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private final List<String> seen = new ArrayList<>();

  /** The running session, or a new one with Spark's defaults. */
  static SparkSession spark() {
    return SparkSession.builder().master("local[2]").getOrCreate();
  }

  static JavaSparkContext context() {
    return JavaSparkContext.fromSparkContext(spark().sparkContext());
  }

  /** Runs the body on a context of its own. */
  static void withSession(String master, Map<String, String> settings, Body body) throws Exception {
    stop();
    SparkSession.Builder builder = SparkSession.builder().master(master);
    settings.forEach(builder::config);
    try {
      body.run(builder.getOrCreate());
    } finally {
      stop();
    }
  }

  interface Body {
    void run(SparkSession spark) throws Exception;
  }

  @AfterAll
  static void stop() {
    if (org.apache.spark.SparkContext$.MODULE$.getActive().isDefined()) {
      org.apache.spark.SparkContext$.MODULE$.getActive().get().stop();
    }
  }

  /** Writes a value down, and returns it. */
  @SuppressWarnings("CanIgnoreReturnValueSuggester")
  <T> T observe(T value) {
    seen.add(GENERATED.matcher(String.valueOf(value)).replaceAll("#"));
    return value;
  }

  List<String> observeRows(Dataset<?> rows) {
    return observe(rows.toDF().collectAsList().stream().map(Row::toString).toList());
  }

  /**
   * Writes down, and returns, the types and the last message of the failure that the action ends
   * in.
   */
  String observeFailure(Runnable action) {
    return observe(describe(org.assertj.core.api.Assertions.catchThrowable(action::run)));
  }

  static String describe(@Nullable Throwable failure) {
    assertThat(failure).as("the failure").isNotNull();
    List<String> chain = new ArrayList<>();
    String message = "";
    for (Throwable each = failure; each != null; each = each.getCause()) {
      chain.add(each.getClass().getSimpleName());
      message = String.valueOf(each.getMessage()).lines().findFirst().orElse("");
    }
    return String.join(" < ", chain)
        + ": "
        + message.replaceAll("(?s)^Job aborted.*?driver\\): ", "");
  }

  @AfterEach
  void writeDown(TestInfo test) throws IOException {
    // A parameterized test's display name leaves out its method.
    String name =
        String.join(
            ".",
            getClass().getSimpleName(),
            test.getTestMethod().orElseThrow().getName(),
            test.getDisplayName().replaceAll("\\W+", "_"));
    Files.write(Files.createDirectories(Path.of(OBSERVATIONS)).resolve(name), seen);
  }
}
