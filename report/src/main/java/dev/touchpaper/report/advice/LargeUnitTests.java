package dev.touchpaper.report.advice;

import dev.touchpaper.report.advice.Waste.Advice;
import dev.touchpaper.report.events.Action;
import dev.touchpaper.report.events.Event;
import dev.touchpaper.report.events.TestSpan;
import dev.touchpaper.report.events.Worker;
import java.util.Locale;
import java.util.stream.Stream;

/** Actions of unit tests that handle as much data as an end-to-end test would. */
final class LargeUnitTests {
  private static final long MANY_ROWS = 1_000_000;

  private LargeUnitTests() {}

  static Stream<Waste> in(Worker worker) {
    return worker.slots().stream()
        .filter(LargeUnitTests::isForUnitTest)
        .flatMap(slot ->
            slot.actions().stream()
                .filter(action -> action.rows() >= MANY_ROWS)
                .map(action -> waste(action, slot)));
  }

  private static boolean isForUnitTest(TestSpan slot) {
    Event test = slot.test();
    return test != null && !test.isEndToEnd();
  }

  private static Waste waste(Action action, TestSpan slot) {
    Advice advice =
        new Advice(
            "large-unit-test",
            String.format(Locale.ROOT, "A unit test handles %,d rows.", action.rows()),
            "Check the logic on a few rows. If the volume is the point, tag the test e2e.");
    return new Waste(advice, action.call(), slot, action.executionMicros());
  }
}
