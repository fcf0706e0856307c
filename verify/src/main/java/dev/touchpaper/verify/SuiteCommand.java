package dev.touchpaper.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.touchpaper.core.jvm.ChildProcess;
import dev.touchpaper.core.settings.Secrets;
import dev.touchpaper.core.settings.Settings;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The user's command, and the secrets in it, in the options and in the environment. */
record SuiteCommand(Settings settings, List<String> words, Secrets secrets) {
  /** A daemon that the command has started may keep its output open for good. */
  private static final int SECONDS_FOR_THE_LAST_OUTPUT = 5;

  record Ending(int exitCode, Duration wall) {}

  static SuiteCommand of(Settings settings, List<String> words) {
    List<String> sources = new ArrayList<>(words);
    sources.addAll(settings.environment().values());
    System.getenv().forEach((name, value) -> sources.add(name + "=" + value));
    return new SuiteCommand(settings, words, Secrets.in(sources));
  }

  ProcessBuilder process() {
    return new ProcessBuilder(words);
  }

  /** Builds print their command lines when they fail, so the output is logged without secrets. */
  Ending run(ProcessBuilder process, Path log) throws IOException {
    try (PrintStream logged = new PrintStream(log.toFile(), UTF_8)) {
      long start = System.nanoTime();
      Process child = process.redirectErrorStream(true).start();
      FutureTask<?> copying =
          new FutureTask<>(
              () -> child.inputReader().lines().map(secrets::hide).forEach(logged::println), true);
      Thread copier = new Thread(copying, "touchpaper-log");
      copier.setDaemon(true);
      copier.start();
      Ending ending =
          new Ending(ChildProcess.await(child), Duration.ofNanos(System.nanoTime() - start));
      try {
        copying.get(SECONDS_FOR_THE_LAST_OUTPUT, TimeUnit.SECONDS);
      } catch (ExecutionException | TimeoutException ignored) {
        // The rest is not the command's own, or the JDK closed the pipe as the command ended.
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      return ending;
    }
  }
}
