package dev.touchpaper.verify;

import static java.util.stream.Collectors.joining;

import dev.touchpaper.core.cache.ArchiveLock;
import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.launch.AgentEnvironment;
import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.core.settings.Variation;
import dev.touchpaper.core.status.StatusFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Runs the user's command in the ways that verify and shake need, each with its output in a log.
 * Each way throws an {@link IOException} if the {@link Evidence} is that the run was something
 * else.
 */
final class Trials {
  private final SuiteCommand command;
  private final Path reports;
  private final Path logs;
  private final Consumer<String> progress;
  private int count;

  Trials(SuiteCommand command, Path reports, Consumer<String> progress) throws IOException {
    if (!Files.isDirectory(reports)) {
      throw new IOException("--reports names " + reports + ", which is not a folder");
    }
    if (command.settings().has(Option.REPORT)) {
      throw new IOException(
          "a report is of one run, and this takes several: use touchpaper run --report");
    }
    this.command = command;
    this.reports = reports;
    this.logs = Files.createTempDirectory("touchpaper-trials");
    this.progress = progress;
  }

  /**
   * It keeps the options that say where tests run, and not the profile, which a kit would apply.
   */
  Trial plain() throws IOException {
    ProcessBuilder process = command.process();
    process.environment().putAll(command.settings().environment());
    unset(process, Option.PROFILE, Option.SELF_CHECK);
    StatusFile.askForPlainSpark(process);
    Trial trial = runAlone("on plain Spark", process);
    Evidence.requireResults(trial, reports);
    Evidence.requirePlain(trial);
    return trial;
  }

  /** With the engine and no variation, whatever the settings say. */
  Trial unvaried() throws IOException {
    Trial trial = run("as it is", varying(""));
    Evidence.requireResults(trial, reports);
    return trial;
  }

  Trial varied(Variation variation) throws IOException {
    Trial trial = run("with " + variation.id(), varying(variation.id()));
    Evidence.requireVariation(trial);
    return trial;
  }

  private ProcessBuilder varying(String variation) {
    ProcessBuilder process = AgentEnvironment.addTo(command.process(), command.settings());
    process.environment().put(Option.VARY.environmentVariable(), variation);
    return process;
  }

  /** All that the engine does under these settings. */
  List<Change> changes() {
    return Change.under(command.settings());
  }

  /** As the user will run it, so without self-check. */
  Trial withEngine() throws IOException {
    Trial trial = runAlone("with the engine", engine());
    Evidence.requireEngine(trial);
    return trial;
  }

  Trial withSelfCheck() throws IOException {
    ProcessBuilder process = engine();
    process.environment().put(Option.SELF_CHECK.environmentVariable(), "true");
    Trial trial = runAlone("with the engine and self-check", process);
    Evidence.requireSelfCheck(trial);
    return trial;
  }

  /** With the engine, making these changes and no others, and with the cache filled. */
  Trial withOnly(List<Change> changes) throws IOException {
    ProcessBuilder process = engine();
    Set<Shortcut> off = EnumSet.allOf(Shortcut.class);
    for (Change change : changes) {
      if (change instanceof Change.UsesShortcut uses) {
        off.remove(uses.shortcut());
      } else if (change instanceof Change.Sets setting) {
        // Spark gives a system property the same standing as a profile: the user's code beats it.
        AgentEnvironment.addFlag(process, "-D" + setting.key() + "=" + setting.value());
      }
    }
    unset(process, Option.PROFILE);
    process
        .environment()
        .put(
            Option.DISABLE.environmentVariable(),
            off.stream().map(Shortcut::id).collect(joining(",")));
    String label = "with " + changes.size() + " of the engine's changes";
    if (!off.contains(Shortcut.FAST_START)) {
      runAlone(label + ", to make their archive", process); // Each set of shortcuts has its own.
    }
    return runAlone(label, process);
  }

  private ProcessBuilder engine() {
    ProcessBuilder process = AgentEnvironment.addTo(command.process(), command.settings());
    unset(process, Option.SELF_CHECK);
    return process;
  }

  private static void unset(ProcessBuilder process, Option... options) {
    for (Option option : options) {
      process.environment().remove(option.environmentVariable());
    }
  }

  /** After the archive of the run before is built: this one needs it, and the builder's core. */
  private Trial runAlone(String label, ProcessBuilder process) throws IOException {
    ArchiveLock.awaitBuilders(CacheFolder.of(command.settings()));
    return run(label, process);
  }

  private Trial run(String label, ProcessBuilder process) throws IOException {
    count++;
    Path log = logs.resolve("run-" + count + ".log");
    progress.accept("Running " + label + "; output in " + log);
    Map<Path, FileTime> before = JUnitXml.filesUnder(reports);
    Path statusPath = logs.resolve("status-" + count);
    StatusFile status = StatusFile.askOf(process, statusPath);
    try {
      SuiteCommand.Ending ending = command.run(process, log);
      Map<Path, FileTime> written = JUnitXml.filesUnder(reports);
      written.entrySet().removeAll(before.entrySet());
      Map<StatusFile.Kind, List<String>> said = new EnumMap<>(StatusFile.Kind.class);
      for (StatusFile.Kind kind : StatusFile.Kind.values()) {
        said.put(kind, status.of(kind).stream().map(command.secrets()::hide).toList());
      }
      Set<Path> files = written.keySet();
      return new Trial(
          JUnitXml.verdicts(files), ending.exitCode(), files, said, ending.wall(), log);
    } finally {
      Files.delete(statusPath);
    }
  }
}
