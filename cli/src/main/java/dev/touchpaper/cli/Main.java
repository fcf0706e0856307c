package dev.touchpaper.cli;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.core.settings.Secrets;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code touchpaper} command. */
@Command(
    name = "touchpaper",
    description = "Runs Apache Spark tests faster, with the same verdicts.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    subcommands = {
      RunCommand.class,
      TestCommand.class,
      VerifyCommand.class,
      ShakeCommand.class,
      DoctorCommand.class,
      StatusCommand.class,
      StopCommand.class,
      CacheCommand.class
    })
public final class Main {
  Main() {}

  public static void main(String[] arguments) {
    // What follows the options is the user's command, and its "@files" and flags are its own.
    CommandLine commandLine =
        new CommandLine(new Main()).setExpandAtFiles(false).setStopAtPositional(true);
    requireNonNull(commandLine.getSubcommands().get("test"))
        .setStopAtPositional(false)
        .setCaseInsensitiveEnumValuesAllowed(true);
    commandLine.setParameterExceptionHandler(Main::reportMistake);
    commandLine.setExecutionExceptionHandler(Main::reportFailure);
    System.exit(commandLine.execute(arguments));
  }

  /** Always with the usage, which lists the valid options. */
  private static int reportMistake(CommandLine.ParameterException mistake, String[] arguments) {
    CommandLine command = mistake.getCommandLine();
    printError(mistake, command, List.of(arguments));
    command.usage(command.getErr());
    return CommandLine.ExitCode.USAGE;
  }

  private static int reportFailure(
      Exception failure, CommandLine command, CommandLine.ParseResult parsed) throws Exception {
    if (failure instanceof IOException || failure instanceof IllegalArgumentException) {
      printError(failure, command, parsed.originalArgs());
      return CommandLine.ExitCode.USAGE;
    }
    throw failure;
  }

  private static void printError(Exception error, CommandLine command, List<String> arguments) {
    command.getErr().println(Secrets.in(arguments).hide("touchpaper: " + error.getMessage()));
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"touchpaper " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
