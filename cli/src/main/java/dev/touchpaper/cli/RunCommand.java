package dev.touchpaper.cli;

import dev.touchpaper.core.jvm.ChildProcess;
import dev.touchpaper.core.jvm.ProcessImage;
import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.daemon.RecorderAgent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    description = "Runs a command with the engine in every JVM under it that starts a local Spark.",
    showEndOfOptionsDelimiterInUsageHelp = true,
    modelTransformer = EngineFlags.class)
final class RunCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();

  @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "For example: mvn test")
  List<String> command = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    Settings settings = EngineFlags.parse(spec);
    ProcessBuilder process =
        RecorderAgent.addWithEngineTo(
            new ProcessBuilder(command), settings, Path.of("").toAbsolutePath());
    if (!settings.has(Option.REPORT)) {
      ProcessImage.replace(command, process.environment()); // Nothing is left to do after it.
    }
    // Standard output is the command's own.
    Reporting reporting = new Reporting(settings, System.err);
    reporting.beforeRun();
    int exitCode = ChildProcess.run(process);
    reporting.afterRun();
    return exitCode;
  }
}
