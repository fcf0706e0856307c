package dev.touchpaper.verify;

import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** How one test ended. A failed assertion and an unexpected exception are both {@link #FAILED}. */
public enum Verdict {
  PASSED,
  /** It failed, and Surefire or Gradle ran it again until it passed. */
  PASSED_ON_A_RERUN,
  FAILED,
  SKIPPED,
  /** The test is missing from this run's reports, though it is in another's. */
  NOT_RUN;

  public String describe() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** The tests of either run that ended otherwise in the other. */
  public static SortedSet<String> differing(Map<String, Verdict> one, Map<String, Verdict> other) {
    SortedSet<String> tests = new TreeSet<>(one.keySet());
    tests.addAll(other.keySet());
    tests.removeIf(test -> one.getOrDefault(test, NOT_RUN) == other.getOrDefault(test, NOT_RUN));
    return tests;
  }
}
