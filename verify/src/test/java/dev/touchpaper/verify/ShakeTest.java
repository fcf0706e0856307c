package dev.touchpaper.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The suite is a shell script that writes JUnit XML. {@code VariationIT} has the real Spark. */
class ShakeTest {
  @TempDir Path folder;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private Settings settings = Settings.DEFAULTS;

  private int shake(String tests, String... arguments) throws IOException {
    return Shake.run(
        settings,
        ScriptedSuite.command(folder, tests, arguments),
        folder,
        42,
        new PrintStream(printed, true, UTF_8),
        new PrintStream(OutputStream.nullOutputStream(), true, UTF_8));
  }

  private String output() {
    return printed.toString(UTF_8);
  }

  @Test
  void aSteadySuiteRunsOnceForEachVariationAndOnceAsItIs() throws IOException {
    assertThat(shake("check passes true; check fails false")).isZero();

    assertThat(output())
        .startsWith("2 tests, under no-folding, no-broadcast, retries, reversed-rows,")
        .contains("1 test failed with no variation")
        .endsWith("No variation changes a verdict.\n");
    assertThat(ScriptedSuite.runs(folder)).isEqualTo(7);
  }

  @Test
  void aTestIsListedOnceUnderTheFirstVariationThatChangesIt() throws IOException {
    int exitCode =
        shake(
            """
            check steady true
            check anyVariation [ -z "$vary" ]
            check onePartition [ "$vary" != partitions:42 ]
            check healed [ "$vary" = retries ]
            """);

    assertThat(exitCode).isOne();
    assertThat(output())
        .containsPattern("\nno-folding: .*\n  Suite#anyVariation: passed, now failed\n  Output: ")
        .containsPattern("\nretries: .*\n  Suite#healed: failed, now passed\n  Output: ")
        .containsPattern("\npartitions:42: .*\n  Suite#onePartition: passed, now failed\n")
        .containsOnlyOnce("anyVariation")
        .doesNotContain("steady", "Flaky");
  }

  @Test
  void aVerdictThatDoesNotRepeatIsFlakyAndNoFinding() throws IOException {
    int exitCode =
        shake(
            """
            check coldStart [ $run != 1 ]
            check oneBadRun [ $run != 3 ]
            check badUnlessEarly [ $run = 1 -o $run = 8 ]
            """);

    assertThat(exitCode).isZero();
    assertThat(output().lines().filter(line -> line.startsWith("Flaky")))
        .map(line -> line.substring(line.indexOf('#') + 1))
        .containsExactly("badUnlessEarly", "coldStart", "oneBadRun");
  }

  @Test
  void aTestThatARunNeverReachedIsCountedAndStillGetsItsOwnCause() throws IOException {
    shake(
        """
        check early [ "$vary" != no-folding ]
        [ "$vary" = no-folding ] || check late [ "$vary" != retries ]
        """);

    assertThat(output())
        .contains("  Suite#early: passed, now failed\n  1 test did not run\n")
        .containsPattern("\nretries: .*\n  Suite#late: passed, now failed\n");
  }

  @Test
  void theReproductionKeepsTheOptionsAndQuotesTheCommand() throws IOException {
    settings = settings.with(Map.of(Option.PROFILE, "unit", Option.VARY, "shuffled-rows:9"));

    shake("check fragile [ -z \"$vary\" ]", "-Dtest=A", "it's $HOME; *", "");

    assertThat(output())
        .startsWith("1 test, under shuffled-rows:9\n")
        .contains("Reproduce: touchpaper run --profile=unit ", " --vary=shuffled-rows:9 -- sh ")
        .endsWith(" -Dtest=A 'it'\\''s $HOME; *' ''\n");
  }

  @Test
  void noSecretIsPrintedOrLeftInALog() throws IOException {
    settings =
        settings.with(
            Map.of(Option.CLUSTER, "sc://127.0.0.1/;token=hunter2", Option.VARY, "retries"));

    shake(
        """
        check "connects[$TOUCHPAPER_CLUSTER]" [ -z "$vary" ]
        echo "Command was: $*; refused ${TOUCHPAPER_CLUSTER#*=} and ${1#*=}" >&2
        """,
        "-Ddb.login=open sesame");

    assertThat(output())
        .contains("'--cluster=sc://127.0.0.1/;token=***'", " '-Ddb.login=***'\n")
        .doesNotContain("hunter2", "sesame");
    Path log = Path.of(output().replaceAll("(?s).*Output: +(\\S+).*", "$1"));
    assertThat(log).hasContent("Command was: -Ddb.login=***; refused *** and ***");
    try (Stream<Path> left = Files.list(log.getParent())) {
      assertThat(left).allSatisfy(file -> assertThat(file).hasExtension("log"));
    }
  }

  @Test
  void aRunInWhichSparkWasNotVariedIsAnErrorAndNoPass() {
    assertThatIOException()
        .isThrownBy(() -> shake("check passes true; statuses="))
        .withMessageStartingWith("cannot vary Spark: no JVM under the command started a local");
    assertThatIOException()
        .isThrownBy(() -> shake("check passes true; refusal='vary stood aside: Sort is missing'"))
        .withMessageStartingWith("cannot vary Spark: vary stood aside: Sort is missing.");
  }

  @Test
  void noResultsIsAnErrorAtOnce() throws IOException {
    assertThatIOException()
        .isThrownBy(() -> shake(":"))
        .withMessageStartingWith("found no test results");
    assertThat(ScriptedSuite.runs(folder)).isEqualTo(1);
  }
}
