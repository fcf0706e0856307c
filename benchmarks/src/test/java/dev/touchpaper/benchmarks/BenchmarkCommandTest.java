package dev.touchpaper.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class BenchmarkCommandTest {
  private static String errorFor(String option) {
    StringWriter err = new StringWriter();
    int exitCode =
        BenchmarkCommand.commandLine().setErr(new PrintWriter(err)).execute("--checkout=.", option);
    assertThat(exitCode).isEqualTo(CommandLine.ExitCode.USAGE);
    return err.toString();
  }

  @Test
  void listsValidNamesForMistypedOne() {
    assertThat(errorFor("--setups=stock,exakt"))
        .contains(
            "[stock, guide, expert, exact, exact-executed, agent, exact-empty, unit] but was 'exakt'");
    assertThat(errorFor("--spark=2.4"))
        .contains("[3.5, 3.5_2.13, 4.0, 4.1, 4.2, 4.3] but was '2.4'");
  }

  @Test
  void aSetUpMayHaveFlags() {
    BenchmarkCommand command =
        BenchmarkCommand.commandLine()
            .parseArgs("--checkout=.", "--setups=unit,stock -Da=1 -Db=2")
            .commandSpec()
            .commandLine()
            .getCommand();
    assertThat(command.entrants)
        .containsExactly(
            Entrant.of(Setup.UNIT), new Entrant(Setup.STOCK, List.of("-Da=1", "-Db=2")));
  }

  @Test
  void needsAtLeastOneRound() {
    assertThat(errorFor("--rounds=0")).contains("must be at least 1");
  }
}
