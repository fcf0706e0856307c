package dev.touchpaper.verify;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Whether a suite gets the same verdicts with the engine as without.
 *
 * @param differences tests whose verdict changes, in both of two tries
 * @param flaky tests whose verdict changed from one try to the next, by themselves
 * @param engineReported whether the engine's closing line was seen in the command's output
 */
public record Verification(
    int tests,
    Duration plainTime,
    Duration engineTime,
    List<Difference> differences,
    List<String> flaky,
    boolean engineReported) {

  /** A test whose verdict the engine changes, and the shortcut or setting that does it. */
  public record Difference(String test, Verdict plain, Verdict engine, String cause) {}

  /**
   * Runs the command as often as it takes: twice, if no verdict differs.
   *
   * @param reports the folder that the command writes JUnit XML somewhere under
   * @throws IOException if the command cannot be run, or leaves no results
   */
  public static Verification of(List<String> command, Path reports, Consumer<String> progress)
      throws IOException {
    Trials trials = new Trials(command, reports, progress);
    Trial plain = trials.plain();
    Trial engine = trials.withEngine();
    boolean reported = trials.engineReported();
    Set<String> tests = new TreeSet<>(plain.verdicts().keySet());
    tests.addAll(engine.verdicts().keySet());
    Set<String> differing = plain.differing(engine, tests);
    Set<String> flaky = new TreeSet<>();
    Map<String, String> causes = new TreeMap<>();
    if (!differing.isEmpty()) {
      flaky.addAll(plain.differing(trials.plain(), differing));
      flaky.addAll(engine.differing(trials.withEngine(), differing));
      differing.removeAll(flaky);
      causes = new Blame(trials, plain).find(differing, Change.chosen());
    }
    List<Difference> differences = new ArrayList<>();
    causes.forEach(
        (test, cause) ->
            differences.add(new Difference(test, plain.of(test), engine.of(test), cause)));
    return new Verification(
        tests.size(), plain.wall(), engine.wall(), differences, List.copyOf(flaky), reported);
  }
}
