package dev.touchpaper.benchmarks;

import dev.touchpaper.harness.Suite;
import dev.touchpaper.harness.SuiteRun;
import dev.touchpaper.verify.Verdict;
import java.util.SortedMap;
import java.util.TreeMap;

/** What the baselines run and what Touchpaper runs: one suite, or the same tests on two kits. */
record Contest(Suite baseline, Suite touchpaper) {
  static Contest of(Suite suite) {
    return new Contest(suite, suite);
  }

  Suite under(Setup setup) {
    return setup.isBaseline() ? baseline : touchpaper;
  }

  /** Each kit has a test class of its own, so across kits a test goes by its method alone. */
  SuiteRun comparable(SuiteRun run) {
    if (baseline.equals(touchpaper)) {
      return run;
    }
    SortedMap<String, Verdict> verdicts = new TreeMap<>();
    run.verdicts()
        .forEach((test, verdict) -> verdicts.put(test.substring(test.indexOf('#') + 1), verdict));
    return new SuiteRun(run.execution(), verdicts);
  }
}
