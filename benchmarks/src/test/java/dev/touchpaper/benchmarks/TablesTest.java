package dev.touchpaper.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.SuiteRun;
import dev.touchpaper.harness.Usage;
import dev.touchpaper.verify.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TablesTest {
  @TempDir static Path folder;

  @BeforeAll
  static void writeOutput() throws IOException {
    Files.writeString(folder.resolve("out"), "");
    Files.writeString(folder.resolve("err"), "Touchpaper: reused the results of 3 of 4 queries");
  }

  private static SuiteRun run(int seconds, Verdict verdict, boolean timedOut) {
    Duration time = Duration.ofSeconds(seconds);
    Usage usage = new Usage(time, time.multipliedBy(2), Duration.ofSeconds(1), 512 << 20);
    return new SuiteRun(
        new Execution(0, timedOut, usage, folder.resolve("out"), folder.resolve("err")),
        new TreeMap<>(Map.of("A#a", verdict)));
  }

  private static Series passing(int... seconds) {
    return new Series(
        Arrays.stream(seconds).mapToObj(time -> run(time, Verdict.PASSED, false)).toList());
  }

  private static String report(Series stock, Series exact) {
    Map<Entrant, Series> results = new LinkedHashMap<>();
    results.put(Entrant.of(Setup.STOCK), stock);
    results.put(Entrant.of(Setup.EXACT), exact);
    return new Tables("demo", results).toMarkdown();
  }

  @Test
  void dividesMedians() {
    assertThat(report(passing(90, 40, 10), passing(8, 12)))
        .contains("| stock | 40.0 s | 80.0 s | 1.0 s | 512 MiB | 75% of 4 | 1 | 0 | 0 |")
        .contains("| exact | 4.00x | 4.00x | 1.00x | 1.00x |")
        .doesNotContain("Verdicts under");
  }

  @Test
  void namesVerdictThatDiffersInAnyRound() {
    Series flaky = passing(1).followedBy(new Series(List.of(run(1, Verdict.FAILED, false))));

    assertThat(report(passing(1, 1), flaky))
        .contains(
            "Verdicts under exact that differ from stock's:\n\n- A#a: FAILED instead of PASSED");
  }

  @Test
  void givesNoFiguresAfterTimeout() {
    Series stuck = passing(1).followedBy(new Series(List.of(run(9, Verdict.PASSED, true))));

    assertThat(report(stuck, passing(1, 1)))
        .contains("| stock | timed out | - |")
        .doesNotContain("Against stock");
  }
}
