package dev.touchpaper.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.touchpaper.core.status.StatusFile;
import dev.touchpaper.core.status.StatusFile.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks that a trial was what it was meant to be. Comparing any other would prove nothing. */
final class Evidence {
  private static final String NO_SPARK =
      "no JVM under the command started a local Spark with the engine";

  private Evidence() {}

  static void requireResults(Trial trial, Path reports) throws IOException {
    if (trial.verdicts().isEmpty()) {
      throw failure(
          "found no test results: the command wrote no JUnit XML under "
              + reports.toAbsolutePath()
              + ". pytest needs --junitxml=FILE, and Gradle needs cleanTest",
          trial);
    }
  }

  /** An engine of an earlier version writes no status, and shows only by its closing line. */
  static void requirePlain(Trial trial) throws IOException {
    try (Stream<String> output = Files.lines(trial.log(), ISO_8859_1)) {
      if (!trial.said(Kind.RAN).isEmpty()
          || output.anyMatch(line -> line.contains("Touchpaper: the engine ran"))) {
        throw failure(
            "the engine ran on the side that must be plain. Give the project this version of"
                + " Touchpaper, and let the TOUCHPAPER_ variables through to its tests",
            trial);
      }
    }
  }

  static void requireEngine(Trial trial) throws IOException {
    requireInEveryJvm(Kind.RAN, "the engine did not run", trial);
  }

  static void requireVariation(Trial trial) throws IOException {
    requireInEveryJvm(Kind.VARIED, "cannot vary Spark", trial);
  }

  static void requireSelfCheck(Trial trial) throws IOException {
    requireEngine(trial);
    if (trial.said(Kind.SELF_CHECKED).isEmpty()) {
      throw failure("self-check did not run, because the build switches it off", trial);
    }
  }

  private static void requireInEveryJvm(Kind kind, String otherwise, Trial trial)
      throws IOException {
    Optional<String> refusal = trial.said(Kind.STOOD_ASIDE).stream().findFirst();
    if (refusal.isPresent() || trial.said(kind).isEmpty()) {
      throw failure(otherwise + ": " + refusal.orElse(NO_SPARK), trial);
    }
    for (Path report : trial.reports()) {
      if (isOfSparkWithoutEngine(JUnitXml.properties(report))) {
        throw failure(otherwise + ": it did not reach the JVM that wrote " + report, trial);
      }
    }
  }

  /** A JVM that the engine never entered writes no status, but its report may list this much. */
  private static boolean isOfSparkWithoutEngine(Map<String, String> systemProperties) {
    return !systemProperties.containsKey(StatusFile.ACKNOWLEDGED_PROPERTY)
        && Stream.of("java.class.path", "surefire.test.class.path")
            .anyMatch(name -> systemProperties.getOrDefault(name, "").contains("spark-core_"));
  }

  static IOException failure(String problem, Trial trial) {
    return new IOException(problem + ". The command's output is in " + trial.log());
  }
}
