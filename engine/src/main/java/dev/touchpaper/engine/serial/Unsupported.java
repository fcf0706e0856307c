package dev.touchpaper.engine.serial;

/** The object graph must be left to Java serialization. */
final class Unsupported extends RuntimeException {
  private static final long serialVersionUID = 1;

  Unsupported(String reason) {
    super(reason, null, false, false);
  }
}
