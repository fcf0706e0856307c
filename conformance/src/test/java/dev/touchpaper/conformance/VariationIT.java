package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.BENCH;
import static dev.touchpaper.conformance.Checkout.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.core.settings.Variation;
import dev.touchpaper.core.status.StatusFile;
import dev.touchpaper.harness.Launch;
import dev.touchpaper.harness.SparkLine;
import dev.touchpaper.harness.SuiteRun;
import dev.touchpaper.verify.Verdict;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On the newest Spark, the furthest from the one that the engine is compiled against. */
class VariationIT {
  @Test
  void eachVariationChangesOnlyWhatSparkLeavesOpen(@TempDir Path folder) throws Exception {
    ProcessBuilder asked = new ProcessBuilder();
    StatusFile status = StatusFile.askOf(asked, folder.resolve("status"));
    Launch engine = BENCH.withEngine(folder.resolve("cache"), "--disable", "fast-start");
    List<String> flags = List.of("-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=256m");

    SuiteRun run =
        BENCH
            .probes(SparkLine.NEWEST, List.of(), flags, "VariationProbe")
            .run(new Launch(engine.wrapper(), List.of(), asked.environment()), folder, TIMEOUT);

    assertThat(run.verdicts().values())
        .as(Checkout.stdout(run.execution()))
        .hasSameSizeAs(Variation.Kind.values())
        .containsOnly(Verdict.PASSED);
    assertThat(status.of(StatusFile.Kind.VARIED)).isNotEmpty();
    assertThat(status.of(StatusFile.Kind.STOOD_ASIDE)).isEmpty();
    assertThat(Comparison.closingLine(run.execution())).contains("varied by partitions:1");
  }
}
