package dev.touchpaper.engine.shortcuts.resultcache;

/** Thrown for a query that must be executed. The message is a noun phrase that says what for. */
final class NotReusable extends Exception {
  private static final long serialVersionUID = 1;

  NotReusable(String reason) {
    super(reason, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
  }

  NotReusable(String reason, Class<?> culprit) {
    this(reason + ": " + culprit.getName().replaceAll("^.*\\.|\\$\\$Lambda.*", ""));
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
