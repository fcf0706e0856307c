package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.Launch;
import dev.touchpaper.harness.SparkLine;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandIT {
  @TempDir Path folder;

  @Test
  void printsItsVersion() throws Exception {
    assertThat(stdout(touchpaper(folder, "--version")))
        .matches("touchpaper \\d+\\.\\d+\\.\\d+\\S*\\s");
  }

  @Test
  void argumentsStreamsAndTheExitCodePassThrough() throws Exception {
    Execution run =
        touchpaper(
            folder,
            "run",
            "--",
            "sh",
            "-c",
            "printf '[%s]' \"$@\"; echo oops >&2; exit 7",
            "sh",
            "a b",
            "@file",
            "--profile",
            "");

    assertThat(stdout(run)).isEqualTo("[a b][@file][--profile][]");
    assertThat(run.readStderr()).isEqualTo("oops\n");
    assertThat(run.exitCode()).isEqualTo(7);
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aSignalPassesThrough() throws Exception {
    String script = "trap 'echo stopping; exit 9' TERM; echo ready; while :; do sleep 0.1; done";
    Process run =
        new ProcessBuilder(BENCH.launcher().toString(), "run", "sh", "-c", script).start();
    BufferedReader output = run.inputReader();
    assertThat(output.readLine()).isEqualTo("ready");

    run.toHandle().destroy();

    assertThat(output.readLine()).isEqualTo("stopping");
    assertThat(run.waitFor()).isEqualTo(9);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "run --profil unit -- true | --profile=NAME",
        "run --profile fast -- true | the valid ones are: exact, unit, e2e",
        "run -- no-such-program | no-such-program",
        "run -- java -Dtouchpaper.profil=unit -version | the valid ones are: profile, disable",
        "verify -- true | found no test results",
        "shake --report out -- true | a report is of one run"
      })
  void aMistakeIsAnErrorThatSaysWhatIsValid(String arguments, String message) throws Exception {
    Execution run = touchpaper(folder, arguments.split(" ", -1));

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.readStderr()).contains(message).doesNotContain("\tat ");
  }

  @Test
  void verifyTellsAFlakyTestFromOneThatASettingBreaks() throws Exception {
    List<String> verify =
        List.of(
            BENCH.launcher().toString(),
            "verify",
            "--profile",
            "unit",
            "--disable",
            "all",
            "--cache",
            folder.resolve(".cache").toString(),
            "--");
    Launch launch =
        new Launch(verify, Launch.ADD_OPENS, Launch.stock().environment())
            .withJvmFlags(List.of("-XX:TieredStopAtLevel=1", "-Dspark.ui.enabled=false"));

    Execution run =
        BENCH
            .probes(SparkLine.NEWEST, List.of(), List.of(), "FickleProbe")
            .command(launch)
            .run(folder, TIMEOUT);

    assertThat(stdout(run))
        .startsWith("3 tests: ")
        .containsPattern("Flaky.*failsOnItsFirstRunOnly")
        .containsPattern(
            "Differs: .*countsOnCompressedShuffles.*\n  passed on plain Spark, failed with the engine\n  because of the setting spark.shuffle.compress=false\n")
        .doesNotContain("steady");
    assertThat(run.exitCode()).isEqualTo(1);
  }

  @Test
  void theExamplePassesUnderMavenWithItsHardCodedArgLine() throws Exception {
    String pom = BENCH.checkout().resolve("examples/orders/pom.xml").toString();
    String cache = folder.resolve("cache").toString();

    Map<String, String> flags =
        Map.of("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 " + OWN_ARCHIVE);
    Execution run =
        touchpaper(
            folder,
            flags,
            "run",
            "--cache",
            cache,
            "--report",
            "report",
            "--",
            "mvn",
            "-B",
            "-f",
            pom,
            "test");

    run.requireSuccess("The example");
    assertThat(stdout(run))
        .containsPattern("Tests run: \\d\\d, Failures: 0, Errors: 0, Skipped: 0\n");
    assertThat(run.readOutput())
        .containsPattern(
            "the engine ran on Spark [\\d.]+; fast-start stood aside: the JVM has its own [^;]*\n")
        .doesNotContain("Corrupted");
    assertThat(folder.resolve("report/report.json")).content().contains("\"findings\":[]");
  }
}
