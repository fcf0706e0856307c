package dev.touchpaper.report.events;

import java.util.List;

/** A call that made Spark compute something, with the stages that ran for it. */
public record Action(Event call, List<Event> stages) {
  /** How long any of its stages was running. */
  public long executionMicros() {
    return Intervals.covered(stages, call.start(), call.end());
  }

  public long rows() {
    return stages.stream().mapToLong(Event::rows).max().orElse(0);
  }
}
