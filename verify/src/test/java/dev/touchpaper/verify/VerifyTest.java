package dev.touchpaper.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Run 1 is plain, 2 and 3 have the engine, and 4 self-check. {@code VerifyIT} has real Spark. */
class VerifyTest {
  @TempDir Path folder;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private Settings settings = Settings.DEFAULTS;

  private int verify(String tests, String... arguments) throws IOException {
    PrintStream out = new PrintStream(printed, true, UTF_8);
    return Verify.run(settings, ScriptedSuite.command(folder, tests, arguments), folder, out, out);
  }

  private String output() {
    return printed.toString(UTF_8);
  }

  @Test
  void aSteadySuiteIsTimedWithoutSelfCheckAndOnTheSameCluster() throws IOException {
    settings = settings.with(Map.of(Option.SELF_CHECK, "true", Option.CLUSTER, "local[3]"));

    int exitCode =
        verify(
            "check passes true; check fails false; echo $TOUCHPAPER_CLUSTER $TOUCHPAPER_SELF_CHECK >> seen");

    assertThat(exitCode).isZero();
    assertThat(output()).contains("1 test failed on plain Spark").endsWith("changes no verdict.\n");
    assertThat(Files.readAllLines(folder.resolve("seen")))
        .containsExactly("local[3]", "local[3]", "local[3]", "local[3] true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "check a [ $run != 2 ] | 1 | Flaky only with the engine: Suite#a",
        "check a [ $run != 3 ] | 1 | Flaky only with the engine: Suite#a",
        "check a [ $run != 1 ] | 0 | Flaky on plain Spark too: Suite#a",
        "check a [ $run != 2 -a $run != 6 ] | 0 | Flaky on plain Spark too: Suite#a",
        "check a [ $run != 4 ] | 0 | The engine changes no verdict.",
        "failure=flakyFailure; check a [ $engine = false ] | 1 | passed on a rerun with the engine",
        "check a true; $engine && code=134 | 1 | Differs: the command's exit code"
      })
  void whatDiffersIsPutDownToTheEngineUnlessPlainSparkVariesToo(
      String tests, int exitCode, String message) throws IOException {
    assertThat(verify(tests)).as(this::output).isEqualTo(exitCode);
    assertThat(output()).contains(message);
  }

  @Test
  void aVerdictThatChangesOnlyOnceTheCacheIsFilledIsFoundAndBlamed() throws IOException {
    int exitCode =
        verify(
            """
            archive=archive-$TOUCHPAPER_DISABLE; archive=$(echo $archive | cksum | tr -d ' ')
            case $engine,$TOUCHPAPER_DISABLE in
              false,* | *fast-start*) check a true ;;
              *) check a [ ! -e $archive ]; touch $archive ;;
            esac
            """);

    assertThat(exitCode).isOne();
    assertThat(output()).contains("Differs: Suite#a", "because of the shortcut fast-start\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "check a true; statuses= | the engine did not run: no JVM under the command started",
        "check a true; [ $run = 3 ] && statuses= | the engine did not run: no JVM",
        "check a true; $engine && refusal='it is sealed' | the engine did not run: it is sealed",
        "check a true; statuses=RAN | the engine ran on the side that must be plain",
        "check a true; echo Touchpaper: the engine ran >&2 | the engine ran on the side that must be",
        "check a true; [ $run = 4 ] && statuses=RAN | self-check did not run",
        "check a false | no test passed"
      })
  void aRunThatProvesNothingIsAnError(String tests, String message) {
    assertThatIOException().isThrownBy(() -> verify(tests)).withMessageStartingWith(message);
  }
}
