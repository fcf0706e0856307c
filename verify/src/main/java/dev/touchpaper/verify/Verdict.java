package dev.touchpaper.verify;

import java.util.Locale;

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
}
