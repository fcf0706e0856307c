package dev.touchpaper.cli;

import dev.touchpaper.verify.Verification;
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
    EngineFlags.apply(spec);
    Verification result = Verification.of(suite.command, suite.reports, System.err::println);
    double plain = result.plainTime().toMillis() / 1000.0;
    double engine = result.engineTime().toMillis() / 1000.0;
    System.out.printf(
        "%d tests: %.1f s on plain Spark, %.1f s with the engine (%.1fx)%n",
        result.tests(), plain, engine, plain / engine);
    if (!result.engineReported()) {
      System.out.println(
          "The engine's closing line is not in the command's output: check that it starts a local Spark.");
    }
    result
        .flaky()
        .forEach(test -> System.out.println("Flaky, with or without the engine: " + test));
    for (Verification.Difference each : result.differences()) {
      System.out.printf(
          "Differs: %s%n  %s on plain Spark, %s with the engine%n  because of %s%n",
          each.test(), each.plain().describe(), each.engine().describe(), each.cause());
    }
    if (result.differences().isEmpty()) {
      System.out.println("The engine changes no verdict.");
    }
    return result.differences().isEmpty() ? 0 : 1;
  }
}
