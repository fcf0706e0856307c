package dev.touchpaper.report.events;

/** A stretch of time, in microseconds, by what it was spent on. */
public record Split(long startup, long planning, long execution, long own) {
  public static final Split NONE = new Split(0, 0, 0, 0);

  public long total() {
    return startup + planning + execution + own;
  }

  public Split plus(Split other) {
    return new Split(
        startup + other.startup,
        planning + other.planning,
        execution + other.execution,
        own + other.own);
  }
}
