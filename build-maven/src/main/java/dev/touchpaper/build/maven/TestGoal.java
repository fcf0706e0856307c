package dev.touchpaper.build.maven;

import dev.touchpaper.runner.project.TestModule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.maven.shared.utils.cli.CommandLineException;
import org.apache.maven.shared.utils.cli.CommandLineUtils;

/** A goal that runs a module's tests. */
sealed interface TestGoal permits SurefireSettings, ScalaTestSettings {
  MojoRun run();

  /** Whether Maven would do anything. */
  boolean hasEffect() throws IOException;

  /** Why the runner might not give the goal's verdicts, if it might not. */
  Optional<String> obstacle() throws IOException;

  TestModule module(Path project) throws IOException;

  /** The words of a parameter such as {@code argLine}. */
  default List<String> commandLine(Setting setting) throws IOException {
    try {
      String line = run().text(setting).replaceAll("\\s", " ");
      return new ArrayList<>(List.of(CommandLineUtils.translateCommandline(line)));
    } catch (CommandLineException quotesTheLineWithItsPasswords) {
      throw new IOException(run().plugin() + "'s argLine has unbalanced quotes");
    }
  }

  static Optional<TestGoal> of(MojoRun run) {
    return switch (run.plugin()) {
      case MojoRun.SUREFIRE -> Optional.of(new SurefireSettings(run));
      case MojoRun.SCALATEST -> Optional.of(new ScalaTestSettings(run));
      default -> Optional.empty();
    };
  }
}
