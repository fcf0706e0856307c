package dev.touchpaper.report.advice;

import dev.touchpaper.report.events.Event;
import dev.touchpaper.report.events.TestSpan;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;

/**
 * One case of waste. Those that have the same advice for the same line make one {@link Finding}.
 *
 * @param call the call to point at
 * @param others calls that have a part in it
 * @param micros the measured time of the work that the fix goes after
 */
record Waste(Advice advice, Event call, List<Event> others, List<TestSpan> slots, long micros) {
  /** What to tell the user. */
  record Advice(String kind, String problem, String fix) {}

  Waste(Advice advice, Event call, TestSpan slot, long micros) {
    this(advice, call, List.of(), List.of(slot), micros);
  }

  /** For work that was done several times: all but the first, each at the cost of the quickest. */
  static long repeats(LongStream micros) {
    LongSummaryStatistics times = micros.summaryStatistics();
    return times.getMin() * (times.getCount() - 1);
  }
}
