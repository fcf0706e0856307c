package dev.touchpaper.cli;

import dev.touchpaper.engine.Option;
import dev.touchpaper.engine.agent.AgentEnvironment;
import dev.touchpaper.engine.support.ChildProcess;
import dev.touchpaper.engine.support.ProcessImage;
import java.io.IOException;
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
    EngineFlags.apply(spec);
    ProcessBuilder process = AgentEnvironment.addTo(new ProcessBuilder(command));
    if (Option.REPORT.value().isEmpty()) {
      ProcessImage.replace(command, process.environment()); // Nothing is left to do after it.
    }
    // Standard output is the command's own.
    Reporting reporting = new Reporting(System.err);
    reporting.beforeRun();
    int exitCode = ChildProcess.run(process);
    reporting.afterRun();
    return exitCode;
  }
}
