package dev.touchpaper.verify;

import dev.touchpaper.core.settings.Secrets;
import dev.touchpaper.core.settings.Settings;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;

/** Says whether the engine changes any of a suite's verdicts, and how much time it saves. */
public final class Verify {
  /** One fault in a shortcut can fail every comparison. */
  private static final int SELF_CHECK_FAILURES_SHOWN = 5;

  private final Secrets secrets;
  private final PrintStream out;

  private Verify(Secrets secrets, PrintStream out) {
    this.secrets = secrets;
    this.out = out;
  }

  /**
   * Findings go to standard output and progress to standard error.
   *
   * @param reports the folder that the command writes JUnit XML somewhere under
   * @return the exit code: 1 if the engine is at fault, and otherwise 0
   * @throws IOException if the command cannot be run, or its runs would prove nothing
   */
  public static int run(Settings settings, List<String> command, Path reports) throws IOException {
    return run(settings, command, reports, System.out, System.err);
  }

  static int run(
      Settings settings, List<String> words, Path reports, PrintStream out, PrintStream err)
      throws IOException {
    SuiteCommand command = SuiteCommand.of(settings, words);
    Verification result = Verification.of(new Trials(command, reports, err::println));
    new Verify(command.secrets(), out).print(result);
    return result.passed() ? 0 : 1;
  }

  private void print(Verification result) {
    Trial plain = result.plain();
    Trial engine = result.engine();
    double plainSeconds = plain.wall().toMillis() / 1000.0;
    double engineSeconds = engine.wall().toMillis() / 1000.0;
    out.printf(
        "%s: %.1f s on plain Spark, %.1f s with the engine (%.1fx)%n",
        Shake.tests(plain.verdicts().size()),
        plainSeconds,
        engineSeconds,
        plainSeconds / engineSeconds);
    int failing = plain.count(Verdict.FAILED);
    if (failing > 0) {
      out.printf("%s failed on plain Spark; output in %s%n", Shake.tests(failing), plain.log());
    }
    for (String test : result.flakyAnyway()) {
      out.println("Flaky on plain Spark too: " + secrets.hide(test));
    }
    for (String test : result.flakyWithEngine()) {
      out.println("Flaky only with the engine: " + secrets.hide(test));
    }
    result
        .causes()
        .forEach((test, cause) ->
            out.printf(
                "Differs: %s%n  %s on plain Spark, %s with the engine%n  because of %s%n",
                secrets.hide(test), plain.of(test).describe(), engine.of(test).describe(), cause));
    result.selfCheckFailures().stream().limit(SELF_CHECK_FAILURES_SHOWN).forEach(out::println);
    if (result.passed()) {
      out.println("The engine changes no verdict.");
    }
  }
}
