package dev.touchpaper.engine.shortcuts.taskcopy;

/** The object graph must be left to Java serialization. */
final class Unusual extends RuntimeException {
  private static final long serialVersionUID = 1;

  Unusual(String reason) {
    super(reason, null, false, false);
  }
}
