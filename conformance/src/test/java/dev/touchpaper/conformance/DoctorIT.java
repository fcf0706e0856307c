package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Samples.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.conformance.probes.CoreProgram;
import dev.touchpaper.harness.Execution;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code touchpaper doctor}, on real Spark. */
class DoctorIT {
  @TempDir Path folder;

  private Execution doctor(String... flags) throws Exception {
    List<String> java = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1"));
    java.addAll(List.of(flags));
    List<String> line = new ArrayList<>(List.of("doctor", "--cache", folder + "/cache", "--"));
    line.addAll(AgentJvm.plain(new AgentJvm(folder).line(java, CoreProgram.class)));
    return Checkout.touchpaper(
        folder.resolve("project"), Map.of("CI", "true"), line.toArray(String[]::new));
  }

  @Test
  void namesAFlagAndACacheThatWasNotKeptWithTheirFixes() throws Exception {
    assertThat(output(1, doctor()))
        .contains("sum: 90")
        .containsPattern("doctor: this is a CI machine, .* is empty\n  Fix: Have the pipeline save")
        .contains("has its own -Xshare or archive flag\n  Fix: Remove -Xshare:off or");
  }

  @Test
  void aFailedCommandIsNoCleanBill() throws Exception {
    assertThat(output(2, doctor("-XX:+NoSuchFlag")))
        .contains("no JVM under the command started", "the command exited with 1");
  }
}
