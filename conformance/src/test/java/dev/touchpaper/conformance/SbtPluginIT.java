package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Samples.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.harness.SampleProject;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example, under the {@code sbt} on the PATH. */
class SbtPluginIT {
  private static final String CLOSING_LINE = "the engine ran on Spark 4.3.0 with profile exact";

  @TempDir Path scratch;

  @Test
  void runsTheEngineForkedAndAgainAndAgainInSbtsOwnJvm() throws Exception {
    try (SampleProject project = Samples.example("sbt", scratch)) {
      project.write(
          "options.sbt",
          "touchpaperOptions := Map(\"profile\" -> \"exact\", \"report\" -> \"report\")");

      String shell =
          output(
              0,
              project.runInside(
                  List.of(
                      "sbt",
                      "-batch",
                      "-no-colors",
                      "test",
                      "set Test / fork := false",
                      "test",
                      "testOnly *RevenueSuite")));

      assertThat(shell.lines().filter(line -> line.contains(CLOSING_LINE))).as(shell).hasSize(3);
      assertThat(shell.lines().filter(line -> line.contains("succeeded 2, failed 0"))).hasSize(3);
      assertThat(shell).doesNotContain("could not be");
      assertThat(project.read("report/report.json")).contains("has a row for each customer");

      project.edit("src/test/scala/com/example/shop/RevenueSuite.scala", "(100)", "(99)");
      project.write("options.sbt", "");
      assertThat(output(1, project.test("--no-daemon")))
          .contains("Total: 1 passed, 1 failed", "Expected 99 rows, but found 100");
    }
  }
}
