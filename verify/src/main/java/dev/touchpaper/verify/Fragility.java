package dev.touchpaper.verify;

import dev.touchpaper.core.settings.Variation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;

/**
 * Which of a suite's verdicts the variations change.
 *
 * @param usual the first run with no variation
 * @param flaky tests whose verdict changed between two runs of the same kind
 */
record Fragility(Trial usual, List<Finding> findings, SortedSet<String> flaky) {
  /** The tests that this variation is the first to change, and a run that shows it. */
  record Finding(Variation variation, SortedSet<String> tests, Trial trial) {}

  /** Runs the command once more than there are variations, if no verdict changes. */
  static Fragility of(Trials trials, List<Variation> variations) throws IOException {
    Trial usual = trials.unvaried();
    Map<Variation, Trial> varied = new LinkedHashMap<>();
    Set<String> suspects = new HashSet<>();
    for (Variation variation : variations) {
      Trial trial = trials.varied(variation);
      varied.put(variation, trial);
      suspects.addAll(usual.differing(trial));
    }
    SortedSet<String> flaky = usual.takeUnsteady(suspects, trials::unvaried);
    List<Finding> findings = new ArrayList<>();
    for (Map.Entry<Variation, Trial> each : varied.entrySet()) {
      Variation variation = each.getKey();
      Trial trial = each.getValue();
      SortedSet<String> tests = usual.differing(trial, suspects);
      flaky.addAll(trial.takeUnsteady(tests, () -> trials.varied(variation)));
      suspects.removeAll(flaky);
      if (!tests.isEmpty()) {
        findings.add(new Finding(variation, tests, trial));
      }
      // A test that the run never reached may still have a fault of its own.
      tests.stream().filter(test -> trial.of(test) != Verdict.NOT_RUN).forEach(suspects::remove);
    }
    return new Fragility(usual, findings, flaky);
  }
}
