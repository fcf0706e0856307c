package dev.touchpaper.cli;

import dev.touchpaper.verify.Verify;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "verify",
    description =
        "Runs a suite on plain Spark and with the engine, and lists the verdicts that differ.",
    showEndOfOptionsDelimiterInUsageHelp = true,
    modelTransformer = EngineFlags.class)
final class VerifyCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();

  @Mixin SuiteArguments suite = new SuiteArguments();

  @Override
  public Integer call() throws IOException {
    return Verify.run(EngineFlags.parse(spec), suite.command, suite.reports);
  }
}
