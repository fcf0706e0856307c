package dev.touchpaper.cli;

import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.jvm.ChildProcess;
import dev.touchpaper.core.launch.AgentEnvironment;
import dev.touchpaper.core.settings.ContinuousIntegration;
import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Secrets;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.status.StatusFile;
import dev.touchpaper.report.doctor.Diagnosis;
import dev.touchpaper.report.doctor.RunCheck;
import dev.touchpaper.report.doctor.SetupCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "doctor",
    description = "Says what keeps a project from full speed, and the fix for each.",
    showEndOfOptionsDelimiterInUsageHelp = true,
    modelTransformer = EngineFlags.class)
final class DoctorCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();

  @Parameters(paramLabel = "COMMAND", description = "A test command to run once and examine.")
  List<String> command = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    Settings settings = EngineFlags.parse(spec);
    // Before the run, which fills the cache.
    Set<Diagnosis> found =
        new LinkedHashSet<>(
            new SetupCheck(settings, ContinuousIntegration.isDetected()).diagnoses());
    int exitCode = command.isEmpty() ? 0 : examineRun(settings, found);

    Secrets secrets = Secrets.in(command);
    found.forEach(each -> System.out.println(secrets.hide("Touchpaper doctor: " + each)));
    if (exitCode != 0) {
      throw new IOException("the command exited with " + exitCode + ", so more may be amiss");
    }
    if (found.isEmpty()) {
      System.out.println(
          command.isEmpty()
              ? "Touchpaper doctor: the options and the cache are in order. To examine a project,"
                  + " add -- and its test command."
              : "Touchpaper doctor: nothing keeps this command from full speed.");
    }
    return found.isEmpty() ? 0 : 1;
  }

  /** Returns the command's exit code. */
  private int examineRun(Settings settings, Set<Diagnosis> found) throws IOException {
    Settings verbose = settings.with(Map.of(Option.VERBOSE, "true"));
    ProcessBuilder process = AgentEnvironment.addTo(new ProcessBuilder(command), verbose);
    Path scratch = Files.createTempDirectory("touchpaper-doctor");
    try {
      StatusFile status = StatusFile.askOf(process, scratch.resolve("status"));
      int exitCode = ChildProcess.run(process);
      found.addAll(new RunCheck(status).diagnoses());
      return exitCode;
    } finally {
      Folders.delete(scratch);
    }
  }
}
