package dev.touchpaper.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.touchpaper.engine.Option;
import dev.touchpaper.engine.Profile;
import dev.touchpaper.engine.Shortcut;
import dev.touchpaper.engine.agent.AgentEnvironment;
import dev.touchpaper.engine.cache.CacheFolder;
import dev.touchpaper.engine.start.ArchiveBuilder;
import dev.touchpaper.engine.support.ChildProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Runs the user's command in the ways that a verification needs, each with its output in a log. */
final class Trials {
  private final List<String> command;
  private final Path reports;
  private final Path logs;
  private final Consumer<String> progress;
  private int count;

  Trials(List<String> command, Path reports, Consumer<String> progress) throws IOException {
    this.command = command;
    this.reports = reports;
    this.logs = Files.createTempDirectory("touchpaper-verify");
    this.progress = progress;
  }

  Trial plain() throws IOException {
    Trial trial = run("on plain Spark", new ProcessBuilder(command));
    if (trial.verdicts().isEmpty()) {
      throw new IOException(
          "found no test results: the command wrote no JUnit XML under "
              + reports.toAbsolutePath()
              + ". Its output is in "
              + log()
              + ". pytest needs --junitxml=FILE, and Gradle needs cleanTest.");
    }
    return trial;
  }

  Trial withEngine() throws IOException {
    return run("with the engine", AgentEnvironment.addTo(new ProcessBuilder(command)));
  }

  /** With the engine, making these changes and no others. */
  Trial withOnly(List<Change> changes) throws IOException {
    ProcessBuilder process = AgentEnvironment.addTo(new ProcessBuilder(command));
    Set<Shortcut> off = EnumSet.allOf(Shortcut.class);
    for (Change change : changes) {
      if (change instanceof Change.UsesShortcut uses) {
        off.remove(uses.shortcut());
      } else if (change instanceof Change.Sets setting) {
        // Spark gives a system property the same standing as a profile: the user's code beats it.
        AgentEnvironment.addFlag(process, "-D" + setting.key() + "=" + setting.value());
      }
    }
    process.environment().put(Option.PROFILE.environmentVariable(), Profile.EXACT.id());
    process
        .environment()
        .put(
            Option.DISABLE.environmentVariable(),
            off.stream().map(Shortcut::id).collect(joining(",")));
    return run("with " + changes.size() + " of the engine's changes", process);
  }

  /** Whether the engine said, in the last run, that it ran. Gradle keeps that to itself. */
  boolean engineReported() throws IOException {
    return new String(Files.readAllBytes(log()), ISO_8859_1).contains("Touchpaper: the engine ran");
  }

  private Path log() {
    return logs.resolve("run-" + count + ".log");
  }

  private Trial run(String label, ProcessBuilder process) throws IOException {
    count++;
    progress.accept("Running " + label + "; output in " + log());
    ArchiveBuilder.await(CacheFolder.get()); // It would take a core from the run that is timed.
    Map<Path, FileTime> before = JUnitXml.filesUnder(reports);
    long start = System.nanoTime();
    ChildProcess.runLogged(process, log());
    Duration wall = Duration.ofNanos(System.nanoTime() - start);
    Map<Path, FileTime> written = JUnitXml.filesUnder(reports);
    written.entrySet().removeAll(before.entrySet());
    return new Trial(JUnitXml.verdicts(written.keySet()), wall);
  }
}
