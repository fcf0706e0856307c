package dev.touchpaper.report.advice;

import dev.touchpaper.report.advice.Waste.Advice;
import dev.touchpaper.report.events.Action;
import dev.touchpaper.report.events.Event;
import dev.touchpaper.report.events.Intervals;
import dev.touchpaper.report.events.TestSpan;
import dev.touchpaper.report.events.Worker;
import java.util.List;
import java.util.stream.Stream;

/** Stages in which most tasks have no row to work on. */
final class EmptyPartitions {
  private static final int MANY_TASKS = 50;

  private EmptyPartitions() {}

  static Stream<Waste> in(Worker worker) {
    return worker.slots().stream()
        .flatMap(slot -> slot.actions().stream().flatMap(action -> in(action, slot)));
  }

  private static Stream<Waste> in(Action action, TestSpan slot) {
    List<Event> stages = action.stages().stream().filter(EmptyPartitions::isMostlyEmpty).toList();
    if (stages.isEmpty()) {
      return Stream.empty();
    }
    int tasks = stages.stream().mapToInt(Event::tasks).max().orElseThrow();
    Advice advice =
        new Advice(
            "empty-partitions",
            "A stage runs " + tasks + " tasks, and at least half of them have no row.",
            action.call().query().isEmpty()
                ? "Ask for fewer partitions, where the RDD is made or in spark.default.parallelism."
                : "Ask for fewer partitions: in repartition() if the number is given there, or else"
                    + " in spark.sql.shuffle.partitions, which --profile unit sets to 1.");
    return Stream.of(new Waste(advice, action.call(), slot, Intervals.covered(stages)));
  }

  private static boolean isMostlyEmpty(Event stage) {
    return stage.tasks() >= MANY_TASKS && stage.rows() >= 0 && 2 * stage.rows() <= stage.tasks();
  }
}
