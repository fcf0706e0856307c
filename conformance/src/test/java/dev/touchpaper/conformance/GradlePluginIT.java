package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Samples.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.harness.Command;
import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.SampleProject;
import dev.touchpaper.verify.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example, under the {@code gradle} on the PATH. */
class GradlePluginIT {
  @TempDir Path scratch;

  private static Execution gradle(SampleProject project, String... arguments) throws Exception {
    List<String> line =
        new ArrayList<>(List.of("gradle", "--configuration-cache", "--build-cache"));
    line.addAll(List.of(arguments));
    return project.runInside(line);
  }

  @Test
  void runsTheEngineAndKeepsBothCachesWorking() throws Exception {
    Map<String, String> ownDaemon =
        Map.of("GRADLE_OPTS", "-Dorg.gradle.daemon.registry.base=" + scratch.resolve("daemons"));
    try (SampleProject project = Samples.example("gradle", scratch)) {
      project.environment().putAll(ownDaemon);
      project.write(
          "settings.gradle",
          project.read("settings.gradle")
              + "buildCache { local { directory = '../build-cache' } }");
      project.write(
          "build.gradle",
          project.read("build.gradle") + "touchpaper { options = [profile: 'unit'] }");
      String[] test = {"clean", "test", "-Ptouchpaper.changed=true"};

      assertThat(output(0, gradle(project, test)))
          .contains(
              "the engine ran on Spark 4.3.0 with profile unit",
              "Configuration cache entry stored");
      assertThat(output(0, gradle(project, test)))
          .contains(":test FROM-CACHE", "Configuration cache entry reused");

      project.write(
          "src/test/java/com/example/words/SumTest.java",
          "package com.example.words; class SumTest { @org.junit.jupiter.api.Test void fails() { assert false; } }");
      assertThat(
              output(
                  1,
                  gradle(
                      project, "test", "-Ptouchpaper.changed=true", "-Ptouchpaper.report=report")))
          .contains("report.html", "Skipping WordsTest");
      assertThat(project.takeVerdicts().values())
          .containsExactlyInAnyOrder(Verdict.SKIPPED, Verdict.FAILED);

      assertThat(output(1, project.test("--no-daemon")))
          .contains("Total: 1 passed, 1 failed", "with profile unit");
    } finally {
      new Command(List.of("gradle", "--stop"), ownDaemon)
          .run(scratch.resolve("stop"), Checkout.TIMEOUT);
    }
  }
}
