package dev.touchpaper.verify;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.settings.Variation;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds the tests that count on something that Spark does not promise, and says which. */
public final class Shake {
  private final SuiteCommand command;
  private final PrintStream out;

  private Shake(SuiteCommand command, PrintStream out) {
    this.command = command;
    this.out = out;
  }

  /**
   * Runs the command as it is and under every {@link Variation}, or only under the one that the
   * settings name. Findings go to standard output and progress to standard error.
   *
   * @param reports the folder that the command writes JUnit XML somewhere under
   * @return the exit code: 1 if a variation changes a verdict, and otherwise 0
   * @throws IOException if the command cannot be run, leaves no results, or cannot be varied
   */
  public static int run(Settings settings, List<String> command, Path reports, int seed)
      throws IOException {
    return run(settings, command, reports, seed, System.out, System.err);
  }

  static int run(
      Settings settings,
      List<String> words,
      Path reports,
      int seed,
      PrintStream out,
      PrintStream err)
      throws IOException {
    SuiteCommand command = SuiteCommand.of(settings, words);
    List<Variation> variations =
        settings.variation().map(List::of).orElseGet(() -> Variation.all(seed));
    Fragility result = Fragility.of(new Trials(command, reports, err::println), variations);
    new Shake(command, out).print(result, variations);
    return result.findings().isEmpty() ? 0 : 1;
  }

  private void print(Fragility result, List<Variation> variations) {
    Trial usual = result.usual();
    out.printf(
        "%s, under %s%n",
        tests(usual.verdicts().size()),
        variations.stream().map(Variation::id).collect(Collectors.joining(", ")));
    int failing = usual.count(Verdict.FAILED);
    if (failing > 0) {
      out.printf("%s failed with no variation; output in %s%n", tests(failing), usual.log());
    }
    result.flaky().forEach(test -> out.println("Flaky, so no variation is blamed: " + hide(test)));
    result.findings().forEach(finding -> print(finding, usual));
    if (result.findings().isEmpty()) {
      out.println("No variation changes a verdict.");
    }
  }

  private void print(Fragility.Finding finding, Trial usual) {
    Variation variation = finding.variation();
    out.printf("%n%s: %s%n", variation.id(), variation.kind().description());
    int unreached = 0;
    for (String test : finding.tests()) {
      Verdict varied = finding.trial().of(test);
      if (varied == Verdict.NOT_RUN) {
        unreached++;
      } else {
        out.printf("  %s: %s, now %s%n", hide(test), usual.of(test).describe(), varied.describe());
      }
    }
    if (unreached > 0) {
      out.printf("  %s did not run%n", tests(unreached));
    }
    out.println("  Output:    " + finding.trial().log());
    out.println("  Reproduce: " + reproduction(variation));
  }

  /** With the options that were flags here; those in the environment are still there. */
  private String reproduction(Variation variation) {
    Map<Option, String> options = new EnumMap<>(Option.class);
    options.putAll(command.settings().values());
    options
        .entrySet()
        .removeIf(
            each -> each.getValue().equals(System.getenv(each.getKey().environmentVariable())));
    options.put(Option.VARY, variation.id());
    List<String> words = new ArrayList<>(List.of("touchpaper", "run"));
    options.forEach((option, value) -> words.add("--" + option.id() + "=" + value));
    words.add("--");
    words.addAll(command.words());
    return words.stream().map(this::hide).map(Shake::shellWord).collect(Collectors.joining(" "));
  }

  private String hide(String text) {
    return command.secrets().hide(text);
  }

  private static String shellWord(String text) {
    return text.matches("[\\w@%+:,./-][\\w@%+=:,./-]*")
        ? text
        : "'" + text.replace("'", "'\\''") + "'";
  }

  static String tests(int count) {
    return count + (count == 1 ? " test" : " tests");
  }
}
