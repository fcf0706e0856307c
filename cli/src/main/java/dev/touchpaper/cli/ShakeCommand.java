package dev.touchpaper.cli;

import dev.touchpaper.core.settings.Variation;
import dev.touchpaper.verify.Shake;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "shake",
    description =
        "Reruns a suite with Spark varied in legal ways, and lists the verdicts that change.",
    showEndOfOptionsDelimiterInUsageHelp = true,
    modelTransformer = EngineFlags.class)
final class ShakeCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();

  @Mixin SuiteArguments suite = new SuiteArguments();

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Picks the partition count and the random order. By default, ${DEFAULT-VALUE}.")
  int seed = Variation.DEFAULT_SEED;

  @Override
  public Integer call() throws IOException {
    return Shake.run(EngineFlags.parse(spec), suite.command, suite.reports, seed);
  }
}
