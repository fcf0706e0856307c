package dev.touchpaper.engine.weave;

/** Spark's code is not as a hook expects. The message is the reason that the user reads. */
public final class Mismatch extends Exception {
  private static final long serialVersionUID = 1;

  Mismatch(String reason) {
    super(reason);
  }
}
