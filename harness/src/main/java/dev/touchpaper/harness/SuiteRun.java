package dev.touchpaper.harness;

import dev.touchpaper.verify.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;

/**
 * One run of a suite.
 *
 * @param verdicts by {@code class#test}; empty if the run timed out
 */
public record SuiteRun(Execution execution, SortedMap<String, Verdict> verdicts) {

  /** The verdicts and output that an earlier run left in its folder. What it cost is not kept. */
  public static SuiteRun read(Path folder) throws IOException {
    Usage unknown = new Usage(Duration.ZERO, Duration.ZERO, Duration.ZERO, 0);
    return new SuiteRun(
        new Execution(
            0, false, unknown, folder.resolve(Command.STDOUT), folder.resolve(Command.STDERR)),
        Suite.verdictsIn(folder));
  }

  public int count(Verdict verdict) {
    return Collections.frequency(verdicts.values(), verdict);
  }

  /**
   * Describes each test that ended otherwise in {@code baseline}, or ran in only one of the two.
   */
  public List<String> differencesFrom(SuiteRun baseline) {
    return Verdict.differing(verdicts, baseline.verdicts).stream()
        .map(test -> "%s: %s instead of %s".formatted(test, outcome(test), baseline.outcome(test)))
        .toList();
  }

  private Verdict outcome(String test) {
    return verdicts.getOrDefault(test, Verdict.NOT_RUN);
  }
}
