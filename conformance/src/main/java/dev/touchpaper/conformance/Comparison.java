package dev.touchpaper.conformance;

import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.Launch;
import dev.touchpaper.harness.Suite;
import dev.touchpaper.harness.SuiteRun;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** One suite, run on plain Spark and then with the engine. */
record Comparison(SuiteRun stock, SuiteRun engine) {
  private static final Duration TIMEOUT = Duration.ofHours(3);

  static SuiteRun run(Suite suite, Launch launch, Path scratch, String label)
      throws IOException, InterruptedException {
    SuiteRun run = suite.run(launch, scratch, TIMEOUT);
    if (run.execution().timedOut()) {
      throw run.execution().failure(suite.name() + " timed out on " + label);
    }
    // ScalaTest then reports the suites before, and says nothing of those after.
    if (run.execution().readOutput().contains("*** RUN ABORTED ***")) {
      throw run.execution().failure(suite.name() + " was aborted on " + label);
    }
    return run;
  }

  /** Tests whose verdicts differ, and probes whose observations do. */
  List<String> differences() throws IOException {
    List<String> differences = new ArrayList<>(engine.differencesFrom(stock));
    engine
        .execution()
        .readStderr()
        .lines()
        .filter(line -> line.contains("Touchpaper: self-check failed"))
        .distinct()
        .forEach(differences::add);
    Map<String, String> expected = observations(stock);
    observations(engine)
        .forEach((probe, seen) -> {
          if (!seen.equals(expected.get(probe))) {
            differences.add(
                probe
                    + ": saw something else; compare "
                    + folderOf(stock)
                    + " with "
                    + folderOf(engine));
          }
        });
    return differences;
  }

  private static Path folderOf(SuiteRun run) {
    return run.execution().stdout().resolveSibling("observations");
  }

  private static Map<String, String> observations(SuiteRun run) throws IOException {
    Map<String, String> observations = new TreeMap<>();
    if (Files.exists(folderOf(run))) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folderOf(run))) {
        for (Path file : files) {
          observations.put(String.valueOf(file.getFileName()), Files.readString(file));
        }
      }
    }
    return observations;
  }

  /** The engine's closing line. A run without one proves nothing. */
  static String closingLine(Execution execution) throws IOException {
    Optional<String> line =
        execution
            .readStderr()
            .lines()
            .filter(each -> each.contains("Touchpaper: "))
            .reduce((first, last) -> last);
    return line.orElseThrow(() -> execution.failure("The engine did not report"));
  }
}
