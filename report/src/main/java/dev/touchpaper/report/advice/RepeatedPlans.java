package dev.touchpaper.report.advice;

import dev.touchpaper.report.advice.Waste.Advice;
import dev.touchpaper.report.events.TestSpan;
import dev.touchpaper.report.events.Worker;
import java.util.List;
import java.util.stream.Stream;

/** A costly plan that several actions of one test compute. */
final class RepeatedPlans {
  private RepeatedPlans() {}

  static Stream<Waste> in(Worker worker) {
    return worker.slots().stream()
        .flatMap(slot -> SharedResults.among(List.of(slot)).map(shared -> waste(shared, slot)));
  }

  private static Waste waste(SharedResults shared, TestSpan slot) {
    Advice advice =
        new Advice(
            "repeated-plan",
            "%d actions each compute the same %s."
                .formatted(shared.actions().size(), shared.operator()),
            "Call persist() on what they share before this first one, and unpersist() after the last.");
    return new Waste(
        advice, shared.calls().get(0), shared.calls(), List.of(slot), shared.repeatMicros());
  }
}
