package dev.touchpaper.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A suite to run several times: its command, and where that leaves its results. */
final class SuiteArguments {
  @Option(
      names = "--reports",
      paramLabel = "DIR",
      description = "Where to look for JUnit XML. By default, under the current folder.")
  Path reports = Path.of("");

  @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "For example: mvn test")
  List<String> command = new ArrayList<>();
}
