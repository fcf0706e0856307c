package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.BENCH;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.Launch;
import dev.touchpaper.harness.SparkLine;
import dev.touchpaper.harness.Suite;
import dev.touchpaper.harness.SuiteRun;
import dev.touchpaper.verify.Verdict;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The oldest and the newest Spark; {@code conformance/run} has the others. */
class ContractIT {
  @ParameterizedTest
  @EnumSource(names = {"SPARK_3_5", "SPARK_4_3"})
  void theProbesSeeWhatTheySeeOnPlainSpark(
      SparkLine spark, @TempDir Path cache, @TempDir Path waiting) throws Exception {
    Suite suite = withC1Alone(Proof.CONTRACT.suite(BENCH, spark));
    Path scratch = BENCH.target().resolve("runs");
    SuiteRun plain = Comparison.run(suite, Launch.stock(), scratch, "plain Spark");

    // The self-check comes second, so that it also meets what the first run has cached.
    for (String mode : List.of("--self-check=false", "--self-check=true")) {
      SuiteRun engine = Comparison.run(suite, BENCH.withEngine(cache, mode), scratch, "the engine");
      Checkout.touchpaper(waiting, "cache", "wait", "--cache", cache.toString())
          .requireSuccess("Waiting for the archive");

      assertThat(new Comparison(plain, engine).differences()).as(mode).isEmpty();
      assertThat(engine.verdicts().values()).hasSizeGreaterThan(50).containsOnly(Verdict.PASSED);
      assertThatEachShortcutRan(spark, engine.execution());
      assertThat(Checkout.runs(Shortcut.FAST_START, engine.execution()) > 0)
          .as("that the run has the archive of the one before")
          .isEqualTo(mode.endsWith("true"));
      assertThat(Comparison.closingLine(engine.execution()).contains("self-check found 0 "))
          .isEqualTo(mode.endsWith("true"));
    }
  }

  /** A run of probes is over before C2 could pay for itself. */
  static Suite withC1Alone(Suite probes) {
    List<String> flags = List.of("-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=256m");
    return new Suite(
        probes.name(), probes.framework(), probes.classPath(), flags, probes.selectors());
  }

  private static void assertThatEachShortcutRan(SparkLine spark, Execution execution)
      throws Exception {
    assertThat(Comparison.closingLine(execution)).doesNotContain("stood aside");
    for (Shortcut shortcut : Shortcut.values()) {
      if (shortcut == Shortcut.RESULT_CACHE || shortcut == Shortcut.FAST_START) {
        continue; // These count only on a filled cache.
      }
      boolean idle =
          shortcut == Shortcut.COVERAGE_SCOPE // CoverageIT has this.
              || shortcut.id().startsWith("python-") // The pytest plugin's tests have these.
              || (shortcut == Shortcut.CASE_TABLE && spark == SparkLine.SPARK_3_5);
      assertThat(Checkout.runs(shortcut, execution) > 0)
          .as(shortcut.id() + " ran")
          .isEqualTo(!idle);
    }
  }
}
