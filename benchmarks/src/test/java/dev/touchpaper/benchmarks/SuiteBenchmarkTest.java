package dev.touchpaper.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.touchpaper.harness.Framework;
import dev.touchpaper.harness.Suite;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuiteBenchmarkTest {
  private static final Suite SUITE =
      new Suite("demo", Framework.JUNIT, List.of(), List.of(), List.of());

  @TempDir Path folder;
  private final List<String> progress = new ArrayList<>();

  /** Measures with a launcher that logs its calls, and reports one test without starting a JVM. */
  private String measure(String lastWords, Setup... setups) throws Exception {
    Path launcher =
        Files.writeString(
            folder.resolve("touchpaper"),
            """
            #!/bin/sh
            [ -d "$TOUCHPAPER_CACHE" ] && cache=filled || cache=empty
            [ "$1" = run ] || { echo wait >>"$0.log"; exit; }
            echo "$3 $cache" >>"$0.log"
            mkdir -p "$TOUCHPAPER_CACHE"
            echo '<testsuite><testcase classname="A" name="a"/></testsuite>' >reports/TEST-a.xml
            echo '%s' >&2
            """
                .formatted(lastWords));
    assertThat(launcher.toFile().setExecutable(true)).isTrue();
    StringWriter table = new StringWriter();
    Race race = new Race(2, new PrintWriter(table), progress::add);
    new SuiteBenchmark(launcher, folder, Duration.ofSeconds(60), race)
        .measure(Contest.of(SUITE), Stream.of(setups).map(Entrant::of).toList());
    return table.toString();
  }

  @Test
  void fillsCacheUntimedThenInterleaves() throws Exception {
    String table = measure("Touchpaper: the engine ran", Setup.EXACT_EMPTY, Setup.UNIT);

    List<String> calls = Files.readAllLines(folder.resolve("touchpaper.log"));
    assertThat(calls)
        .endsWith("wait")
        .filteredOn(call -> !call.equals("wait"))
        .containsExactly("unit empty", "exact empty", "unit filled", "exact empty", "unit filled");
    assertThat(table).contains("against exact-empty", "\n| unit | ");
    assertThat(progress).hasSize(4);
    assertThat(folder.resolve("caches")).doesNotExist();
  }

  @Test
  void refusesRunInWhichTheEngineWasSilent() {
    assertThatThrownBy(() -> measure("something else", Setup.EXACT))
        .hasMessageStartingWith("Touchpaper did not print its closing line");
  }
}
