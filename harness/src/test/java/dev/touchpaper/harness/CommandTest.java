package dev.touchpaper.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class CommandTest {
  private static final Duration AMPLE = Duration.ofSeconds(60);

  @TempDir Path folder;

  private Execution shell(String script, Duration timeout) throws Exception {
    return new Command(List.of("sh", "-c", script), Map.of("GREETING", "two words"))
        .run(folder, timeout);
  }

  @Test
  void capturesStreamsAndExitCode() throws Exception {
    Execution execution = shell("echo \"$GREETING\"; echo oops >&2; exit 3", AMPLE);

    assertThat(execution.stdout()).hasContent("two words");
    assertThat(execution.readStderr()).isEqualTo("oops\n");
    assertThatThrownBy(() -> execution.requireSuccess("Greeting"))
        .hasMessageStartingWith("Greeting failed (exit code 3)");
  }

  @Test
  void countsCpuTimeOfGrandchildren() throws Exception {
    Execution execution =
        shell("(i=0; while [ $i -lt 100000 ]; do i=$((i + 1)); done); true", AMPLE);

    assertThat(execution.usage().user()).isPositive();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void sumsMemoryOverTheTree() throws Exception {
    String holdTenMegabytes = "(text=$(head -c 10000000 /dev/zero | tr '\\0' x); sleep 1; true) & ";

    assertThat(shell(holdTenMegabytes.repeat(4) + "wait", AMPLE).usage().peakBytes())
        .isGreaterThan(40_000_000);
  }

  @Test
  void killsTheTreeOnTimeout() throws Exception {
    Execution execution = shell("(sleep 1; touch survived) & wait", Duration.ofMillis(1));
    Thread.sleep(1500);

    assertThat(execution.timedOut()).isTrue();
    assertThat(folder.resolve("survived")).doesNotExist();
  }

  @Test
  void readsChildrensTimesInAnyLocale() {
    assertThat(Command.usage(AMPLE, "0m0.01s 0m0.02s\n2m3,500s 0m4.250000s\n", 7))
        .isEqualTo(new Usage(AMPLE, Duration.ofMillis(123_500), Duration.ofMillis(4_250), 7));
  }
}
