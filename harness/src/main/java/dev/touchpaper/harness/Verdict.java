package dev.touchpaper.harness;

/** How one test ended. A failed assertion and an unexpected exception are both {@link #FAILED}. */
public enum Verdict {
  PASSED,
  FAILED,
  SKIPPED
}
