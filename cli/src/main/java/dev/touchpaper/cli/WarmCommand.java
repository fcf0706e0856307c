package dev.touchpaper.cli;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.core.cache.ArchiveLock;
import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.jvm.ChildProcess;
import dev.touchpaper.core.launch.AgentEnvironment;
import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.engine.agent.FallbackAgent;
import dev.touchpaper.engine.warm.WarmUp;
import dev.touchpaper.engine.warm.WarmUpLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "warm",
    description = "Fills the cache for a test command, without running its Spark tests.",
    showEndOfOptionsDelimiterInUsageHelp = true,
    modelTransformer = EngineFlags.class)
final class WarmCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();

  @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "For example: mvn test")
  List<String> command = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    Settings settings = EngineFlags.parse(requireNonNull(spec.parent()), spec);
    Path scratch = Files.createTempDirectory("touchpaper-warm");
    try {
      ProcessBuilder process = processFor(settings, scratch);
      WarmUpLog warmUps = WarmUp.askOf(process, scratch);
      // The command takes each JVM to have crashed, so its output and exit code would mislead.
      Path log = scratch.resolve("log");
      ChildProcess.runLogged(process, log);
      List<String> problems = awaitArchives(warmUps);
      if (problems.isEmpty()) {
        return 0;
      }
      Files.copy(log, System.err);
      problems.forEach(problem -> System.err.println("touchpaper: not warmed: " + problem));
      return 1;
    } finally {
      Folders.delete(scratch);
    }
  }

  private ProcessBuilder processFor(Settings settings, Path scratch) {
    ProcessBuilder process = new ProcessBuilder(command);
    FallbackAgent.addTo(process);
    Map<String, String> environment = process.environment();
    environment.putAll(settings.environment());
    if (!settings.has(Option.CACHE)) {
      environment.remove(Option.CACHE.environmentVariable()); // It would beat pytest's ini file.
    }
    // Maven is to go on to the other modules. pytest is to stop at its first JVM, and to keep no
    // record of that failure, by which --last-failed would leave the other tests out.
    Map.of(
            "MAVEN_ARGS",
            "--fail-never",
            "PYTEST_ADDOPTS",
            "--exitfirst -o " + AgentEnvironment.quoted("cache_dir=" + scratch.resolve("pytest")))
        .forEach((name, flags) -> environment.merge(name, flags, (own, ours) -> own + " " + ours));
    return process;
  }

  /** Names each archive once it is there, and returns what went wrong. */
  private static List<String> awaitArchives(WarmUpLog warmUps) throws IOException {
    List<String> problems = new ArrayList<>(warmUps.problems());
    List<WarmUpLog.Claim> claims = warmUps.claims();
    if (claims.isEmpty() && problems.isEmpty()) {
      problems.add("the command started no JVM with Spark on its class path");
    }
    claims.forEach(claim -> ArchiveLock.awaitBuilders(CacheFolder.in(claim.cache())));
    for (WarmUpLog.Claim claim : claims) {
      if (Files.exists(claim.archive())) {
        System.out.printf(
            "%s: an archive of %d MB is in %s%n",
            claim.project(), Files.size(claim.archive()) >> 20, claim.cache());
      } else {
        problems.add(claim.project() + ": its archive could not be built, or exceeds --cache-size");
      }
    }
    return problems;
  }
}
