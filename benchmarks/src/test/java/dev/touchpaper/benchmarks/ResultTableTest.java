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

class ResultTableTest {
  @TempDir static Path folder;

  private record Named(String name, boolean isBaseline) implements Contender {
    @Override
    public SuiteRun run() {
      throw new AssertionError("A table runs nothing");
    }
  }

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

  private static String table(Series stock, Series exact) {
    Map<Contender, Series> results = new LinkedHashMap<>();
    results.put(new Named("stock", false), stock);
    results.put(new Named("expert", true), passing(20));
    results.put(new Named("exact", false), exact);
    return new ResultTable("demo", results).toMarkdown();
  }

  @Test
  void dividesTheMediansOfTheFirstAndOfEachBaseline() {
    assertThat(table(passing(90, 40, 10), passing(8, 12)))
        .contains("| against stock | against expert | queries reused |")
        .contains(
            "| exact | 10.0 s | 20.0 s | 1.0 s | 512 MiB | 4.00x | 2.00x | 75% of 4 | 1 | 0 | 0 |")
        .doesNotContain("Verdicts under");
  }

  @Test
  void namesVerdictThatDiffersInAnyRound() {
    Series flaky = passing(1).followedBy(new Series(List.of(run(1, Verdict.FAILED, false))));

    assertThat(table(passing(1, 1), flaky))
        .contains("Verdicts under exact that differ:\n\n- A#a: FAILED instead of PASSED");
  }

  @Test
  void givesNoFiguresAfterTimeout() {
    Series stuck = passing(1).followedBy(new Series(List.of(run(9, Verdict.PASSED, true))));

    assertThat(table(stuck, passing(1, 1)))
        .contains("| stock | timed out | - |")
        .doesNotContain("against stock");
  }
}
