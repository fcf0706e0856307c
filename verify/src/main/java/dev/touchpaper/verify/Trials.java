package dev.touchpaper.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.touchpaper.engine.Option;
import dev.touchpaper.engine.Profile;
import dev.touchpaper.engine.Shortcut;
import dev.touchpaper.engine.Variation;
import dev.touchpaper.engine.agent.AgentEnvironment;
import dev.touchpaper.engine.cache.CacheFolder;
import dev.touchpaper.engine.start.ArchiveBuilder;
import dev.touchpaper.engine.support.ChildProcess;
import dev.touchpaper.engine.variations.Receipts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Runs the user's command in the ways that verify and shake need, each with its output in a log.
 */
final class Trials {
  private final List<String> command;
  private final Path reports;
  private final Path logs;
  private final Consumer<String> progress;
  private int count;

  Trials(List<String> command, Path reports, Consumer<String> progress) throws IOException {
    if (!Files.isDirectory(reports)) {
      throw new IOException("--reports names " + reports + ", which is not a folder");
    }
    if (Option.REPORT.value().isPresent()) {
      throw new IOException(
          "a report is of one run, and this takes several: use touchpaper run --report");
    }
    this.command = command;
    this.reports = reports;
    this.logs = Files.createTempDirectory("touchpaper-trials");
    this.progress = progress;
  }

  Trial plain() throws IOException {
    ProcessBuilder process = new ProcessBuilder(command);
    process.environment().put("TOUCHPAPER_PYTEST", "off"); // The plugin would bring the engine.
    return requireResults(timed("on plain Spark", process));
  }

  /** With the engine and no variation, whatever this JVM's options say. */
  Trial unvaried() throws IOException {
    return requireResults(run("as it is", varying("")));
  }

  /**
   * @throws IOException if Spark was not varied, so that a pass would mean nothing
   */
  Trial varied(Variation variation) throws IOException {
    ProcessBuilder process = varying(variation.id());
    Receipts receipts = Receipts.askOf(process, logs.resolve("receipts-" + (count + 1)));
    Trial trial = run("with " + variation.id(), process);
    Optional<String> problem = receipts.problem();
    if (problem.isPresent()) {
      throw new IOException(
          "cannot vary Spark: " + problem.get() + ". The command's output is in " + trial.log());
    }
    return trial;
  }

  private ProcessBuilder varying(String variation) {
    ProcessBuilder process = AgentEnvironment.addTo(new ProcessBuilder(command));
    process.environment().put(Option.VARY.environmentVariable(), variation);
    return process;
  }

  private Trial requireResults(Trial trial) throws IOException {
    if (trial.verdicts().isEmpty()) {
      throw new IOException(
          "found no test results: the command wrote no JUnit XML under "
              + reports.toAbsolutePath()
              + ". Its output is in "
              + trial.log()
              + ". pytest needs --junitxml=FILE, and Gradle needs cleanTest.");
    }
    return trial;
  }

  Trial withEngine() throws IOException {
    return timed("with the engine", AgentEnvironment.addTo(new ProcessBuilder(command)));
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
    return timed("with " + changes.size() + " of the engine's changes", process);
  }

  /** Whether the engine said, in the last run, that it ran. Gradle keeps that to itself. */
  boolean engineReported() throws IOException {
    return new String(Files.readAllBytes(log()), ISO_8859_1).contains("Touchpaper: the engine ran");
  }

  private Path log() {
    return logs.resolve("run-" + count + ".log");
  }

  private Trial timed(String label, ProcessBuilder process) throws IOException {
    ArchiveBuilder.await(CacheFolder.get()); // It would take a core from the run.
    return run(label, process);
  }

  private Trial run(String label, ProcessBuilder process) throws IOException {
    count++;
    progress.accept("Running " + label + "; output in " + log());
    Map<Path, FileTime> before = JUnitXml.filesUnder(reports);
    long start = System.nanoTime();
    ChildProcess.runLogged(process, log());
    Duration wall = Duration.ofNanos(System.nanoTime() - start);
    Map<Path, FileTime> written = JUnitXml.filesUnder(reports);
    written.entrySet().removeAll(before.entrySet());
    return new Trial(JUnitXml.verdicts(written.keySet()), wall, log());
  }
}
