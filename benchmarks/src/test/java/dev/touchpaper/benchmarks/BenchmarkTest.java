package dev.touchpaper.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.touchpaper.harness.Framework;
import dev.touchpaper.harness.Suite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchmarkTest {
  private static final Suite SUITE =
      new Suite("demo", Framework.JUNIT, List.of(), List.of(), List.of());

  @TempDir Path folder;
  private final List<String> progress = new ArrayList<>();

  /** Measures with a launcher that logs its calls, and reports one test without starting a JVM. */
  private Map<Entrant, Series> measure(String lastWords, Setup... setups) throws Exception {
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
    return new Benchmark(launcher, folder, Duration.ofSeconds(60), progress::add)
        .measure(Contest.of(SUITE), Stream.of(setups).map(Entrant::of).toList(), 2);
  }

  @Test
  void fillsCacheUntimedThenInterleaves() throws Exception {
    Map<Entrant, Series> results =
        measure("Touchpaper: the engine ran", Setup.EXACT_EMPTY, Setup.UNIT);

    List<String> calls = Files.readAllLines(folder.resolve("touchpaper.log"));
    assertThat(calls)
        .endsWith("wait")
        .filteredOn(call -> !call.equals("wait"))
        .containsExactly("unit empty", "exact empty", "unit filled", "exact empty", "unit filled");
    assertThat(results.get(Entrant.of(Setup.UNIT)).runs()).hasSize(2);
    assertThat(progress).hasSize(5);
    assertThat(folder.resolve("caches")).doesNotExist();
  }

  @Test
  void refusesRunInWhichTheEngineWasSilent() {
    assertThatThrownBy(() -> measure("something else", Setup.EXACT))
        .hasMessageStartingWith("Touchpaper did not print its closing line");
  }
}
