package dev.touchpaper.report.events;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** Measures events that nest and overlap. */
public final class Intervals {
  private Intervals() {}

  /** How long any of the events was under way. */
  public static long covered(Collection<Event> events) {
    return covered(events, 0, Long.MAX_VALUE);
  }

  static long covered(Collection<Event> events, long from, long to) {
    List<Event> sorted = new ArrayList<>(events);
    sorted.sort(Comparator.comparingLong(Event::start));
    long covered = 0;
    long reached = from;
    for (Event event : sorted) {
      long end = Math.min(to, event.end());
      covered += Math.max(0, end - Math.max(reached, event.start()));
      reached = Math.max(reached, end);
    }
    return covered;
  }
}
