package dev.touchpaper.benchmarks;

import dev.touchpaper.harness.SampleProject;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Times {@code pytest --watch} on the PySpark example, from an edit to its test's verdict. */
record PytestEdits(SampleProject project, Path python) {
  private static final int EDITS = 9;
  private static final Duration BETWEEN_EDITS = Duration.ofSeconds(4);
  private static final String MODULE = "shop/pricing.py";
  private static final String TEST = "tests/test_pricing.py";

  void measure(PrintWriter out) throws IOException, InterruptedException {
    project.environment().put("PYSPARK_PYTHON", python.toString());
    project.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    String original = project.read(MODULE);
    List<Long> plain = new ArrayList<>();
    List<Long> watched = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      long start = System.nanoTime();
      Process pytest = start("-p", "no:touchpaper", TEST);
      plain.add(millisToVerdict(pytest, start));
      pytest.waitFor();
    }
    try (project) {
      Process watcher = start("--watch", "--touchpaper-daemon");
      try {
        for (int edit = 1; edit <= EDITS; edit++) {
          awaitLine(watcher, "Watching.*");
          Thread.sleep(BETWEEN_EDITS.toMillis());
          long start = System.nanoTime();
          // A query that no run has had, so that no result is reused.
          project.write(MODULE, original.replace("F.lit(0)", "(F.lit(%d) - %1$d)".formatted(edit)));
          watched.add(millisToVerdict(watcher, start));
        }
        awaitLine(watcher, "Watching.*");
      } finally {
        watcher.destroy();
      }
    }
    out.printf(
        "Plain pytest of %s, in ms: %s%nFrom each edit under --watch: %s%n", TEST, plain, watched);
  }

  private Process start(String... arguments) throws IOException {
    ProcessBuilder pytest =
        new ProcessBuilder(new ArrayList<>(List.of(python.toString(), "-m", "pytest", "-v")));
    pytest.command().addAll(List.of(arguments));
    pytest.environment().putAll(project.environment());
    return pytest.directory(project.folder().toFile()).redirectErrorStream(true).start();
  }

  /** Until pytest has printed its result and summary. */
  private static long millisToVerdict(Process pytest, long start) throws IOException {
    awaitLine(pytest, "=+ 1 passed.*");
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
  }

  private static void awaitLine(Process pytest, String pattern) throws IOException {
    if (pytest
        .inputReader()
        .lines()
        .peek(PytestEdits::requirePassing)
        .noneMatch(line -> line.matches(pattern))) {
      throw new IOException("pytest ended before a line like " + pattern);
    }
  }

  private static void requirePassing(String line) {
    if (line.matches("(FAILED|ERROR) .*")) {
      throw new IllegalStateException(line);
    }
  }
}
