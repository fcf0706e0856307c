package dev.touchpaper.verify;

import dev.touchpaper.core.status.StatusFile;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.stream.Stream;

/**
 * Whether a suite gets the same verdicts with the engine as without.
 *
 * @param engine the run on a filled cache, which is what the user will have from then on
 * @param causes what changes the verdict of each test that differs in every run on a filled cache
 * @param flakyWithEngine tests that are steady on plain Spark, and not with the engine
 * @param flakyAnyway tests whose verdict changes between runs on plain Spark
 * @param selfCheckFailures what self-check found, whatever the tests made of it
 */
record Verification(
    Trial plain,
    Trial engine,
    Map<String, String> causes,
    SortedSet<String> flakyWithEngine,
    SortedSet<String> flakyAnyway,
    List<String> selfCheckFailures) {

  /** Runs the command as often as it takes: four times, if no verdict differs. */
  static Verification of(Trials trials) throws IOException {
    Trial plain = trials.plain();
    Trial filling = trials.withEngine();
    if (plain.count(Verdict.PASSED) + filling.count(Verdict.PASSED) == 0) {
      throw Evidence.failure("no test passed, with the engine or without", plain);
    }
    Trial engine = trials.withEngine();
    // Its verdicts are not compared: it does work twice, which a test may notice.
    Trial selfChecked = trials.withSelfCheck();

    SortedSet<String> suspects = suspects(plain, filling);
    suspects.addAll(suspects(plain, engine));
    SortedSet<String> flakyAnyway = plain.takeUnsteady(suspects, trials::plain);
    SortedSet<String> differing = plain.differing(engine, suspects);
    suspects.removeAll(differing);
    suspects.addAll(engine.takeUnsteady(differing, trials::withEngine));
    return new Verification(
        plain,
        engine,
        new Blame(trials, plain).find(differing, trials.changes()),
        suspects,
        flakyAnyway,
        Stream.of(filling, engine, selfChecked)
            .flatMap(trial -> trial.said(StatusFile.Kind.DIFFERED).stream())
            .distinct()
            .toList());
  }

  /** The exit code counts only where no test accounts for it. */
  private static SortedSet<String> suspects(Trial plain, Trial engine) {
    SortedSet<String> tests = plain.differing(engine);
    return tests.isEmpty() ? plain.differing(engine, List.of(Trial.EXIT_CODE)) : tests;
  }

  boolean passed() {
    return causes.isEmpty() && flakyWithEngine.isEmpty() && selfCheckFailures.isEmpty();
  }
}
