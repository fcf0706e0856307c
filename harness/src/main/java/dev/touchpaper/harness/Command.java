package dev.touchpaper.harness;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A command to run and measure.
 *
 * @param environment variables to set on top of this process's own
 */
public record Command(List<String> arguments, Map<String, String> environment) {
  static final String STDOUT = "stdout.txt";
  static final String STDERR = "stderr.txt";

  private static final long SAMPLE_MILLIS = 200;
  private static final String TIMES_FILE = "times.txt";

  /** Java cannot read the CPU time of a process that has ended, but a POSIX shell can. */
  private static final String TIMED = "\"$@\"; code=$?; times >" + TIMES_FILE + "; exit $code";

  private static final Pattern MINUTES_AND_SECONDS = Pattern.compile("(\\d+)m([\\d.,]+)s");

  /**
   * Runs the command in {@code folder}, which is created if need be and also receives its output.
   * Past the timeout, the command and its descendants are killed.
   */
  public Execution run(Path folder, Duration timeout) throws IOException, InterruptedException {
    Files.createDirectories(folder);
    Path stdout = folder.resolve(STDOUT);
    Path stderr = folder.resolve(STDERR);
    List<String> timed = new ArrayList<>(List.of("sh", "-c", TIMED, "sh"));
    timed.addAll(arguments);
    ProcessBuilder builder =
        new ProcessBuilder(timed)
            .directory(folder.toFile())
            .redirectOutput(stdout.toFile())
            .redirectError(stderr.toFile());
    builder.environment().putAll(environment);

    long start = System.nanoTime();
    Process shell = builder.start();
    ProcessTree tree = new ProcessTree(shell.toHandle());
    long peakBytes = 0;
    boolean timedOut = false;
    try {
      shell.getOutputStream().close();
      while (!timedOut && !shell.waitFor(SAMPLE_MILLIS, MILLISECONDS)) {
        peakBytes = Math.max(peakBytes, tree.sampleResidentBytes());
        timedOut = System.nanoTime() - start > timeout.toNanos();
      }
    } finally {
      if (shell.isAlive()) {
        tree.kill();
      }
    }
    Duration wall = Duration.ofNanos(System.nanoTime() - start);
    Usage usage =
        timedOut
            ? new Usage(wall, Duration.ZERO, Duration.ZERO, peakBytes)
            : usage(wall, Files.readString(folder.resolve(TIMES_FILE)), peakBytes);
    return new Execution(shell.waitFor(), timedOut, usage, stdout, stderr);
  }

  /** {@code times} prints user and system time for the shell itself, then for its children. */
  static Usage usage(Duration wall, String times, long peakBytes) {
    List<Duration> durations =
        MINUTES_AND_SECONDS
            .matcher(times)
            .results()
            .map(time -> Duration.parse("PT%sM%sS".formatted(time.group(1), time.group(2))))
            .toList();
    return new Usage(wall, durations.get(2), durations.get(3), peakBytes);
  }
}
