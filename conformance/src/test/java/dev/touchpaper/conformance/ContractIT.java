package dev.touchpaper.conformance;

import org.junit.jupiter.params.provider.EnumSource;
import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.Launch;
import org.junit.jupiter.params.ParameterizedTest;
import java.nio.file.Path;
import dev.touchpaper.engine.Shortcut;
import dev.touchpaper.harness.SparkLine;
import org.junit.jupiter.api.io.TempDir;
import dev.touchpaper.verify.Verdict;
import static org.assertj.core.api.Assertions.assertThat;
import static dev.touchpaper.conformance.Checkout.BENCH;

/** The oldest and the newest Spark; {@code conformance/run} has the others. */
class ContractIT {
  @ParameterizedTest
  @EnumSource(names = {"SPARK_3_5", "SPARK_4_3"})
  void theProbesSeeWhatTheySeeOnPlainSpark(SparkLine spark, @TempDir Path cache) throws Exception {
    // StartIT covers fast-start; here its archive would only take a core from the next test.
    Launch withEngine = BENCH.withEngine(cache, "--disable", "fast-start");

    Comparison comparison = Comparison.run(Proof.CONTRACT.suite(BENCH, spark), withEngine, BENCH.target().resolve("runs"));

    assertThat(comparison.differences()).isEmpty();
    assertThat(comparison.engine().verdicts().values()).hasSizeGreaterThan(50).containsOnly(Verdict.PASSED);
    Execution execution = comparison.engine().execution();
    assertThat(Comparison.closingLine(execution)).doesNotContain("stood aside");
    for (Shortcut shortcut : Shortcut.values()) {
      boolean idle = shortcut == Shortcut.FAST_START || (shortcut == Shortcut.CASE_TABLE && spark == SparkLine.SPARK_3_5);
      assertThat(Checkout.runs(shortcut, execution) > 0).as(shortcut.id() + " ran").isEqualTo(!idle);
    }
  }
}
