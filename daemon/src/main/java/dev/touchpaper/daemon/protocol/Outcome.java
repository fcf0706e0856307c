package dev.touchpaper.daemon.protocol;

/** How a test ended, as Surefire tells them apart. */
public enum Outcome {
  PASSED,
  SKIPPED,
  /** An assertion failed. */
  FAILURE,
  /** Anything else was thrown, or the worker ended. */
  ERROR;

  public boolean failed() {
    return this == FAILURE || this == ERROR;
  }
}
