package dev.touchpaper.benchmarks;

import dev.touchpaper.harness.Command;
import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.Launch;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The {@code touchpaper} command, with a cache folder of its own. */
record Touchpaper(Path executable, Path cache) {
  private static final String CLOSING_LINE = "Touchpaper: the engine ran";
  private static final Duration BACKGROUND_WORK_TIMEOUT = Duration.ofMinutes(10);

  Launch launch(String profile) {
    return new Launch(
        List.of(executable.toString(), "run", "--profile", profile, "--"),
        List.of(),
        environment());
  }

  Launch agent() {
    return new Launch(
        List.of(), List.of(agentFlag(executable.resolve("../..").normalize())), environment());
  }

  static String agentFlag(Path checkout) {
    return "-javaagent:" + checkout.resolve("cli/target/lib/touchpaper-engine.jar");
  }

  /**
   * Waits for the work that a run leaves in the background, which would otherwise take CPU from the
   * next measurement. Also builds the command, if this is its first use in the checkout.
   */
  void awaitIdle(Path scratch) throws IOException, InterruptedException {
    new Command(List.of(executable.toString(), "cache", "wait"), environment())
        .run(scratch.resolve("cache-wait"), BACKGROUND_WORK_TIMEOUT)
        .requireSuccess("touchpaper cache wait");
  }

  /** Throws if the engine did not run, since the figures would then be those of plain Spark. */
  static Execution requireClosingLine(Execution execution) throws IOException {
    if (!execution.readOutput().contains(CLOSING_LINE)) {
      throw execution.failure("Touchpaper did not print its closing line");
    }
    return execution;
  }

  private Map<String, String> environment() {
    return Map.of("TOUCHPAPER_CACHE", cache.toString());
  }
}
