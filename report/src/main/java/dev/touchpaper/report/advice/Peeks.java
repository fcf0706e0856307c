package dev.touchpaper.report.advice;

import dev.touchpaper.report.advice.Waste.Advice;
import dev.touchpaper.report.events.Action;
import dev.touchpaper.report.events.Event;
import dev.touchpaper.report.events.TestSpan;
import dev.touchpaper.report.events.Worker;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Calls of {@code show()}, and of {@code count()} on rows that the test computes anyway. */
final class Peeks {
  private static final String KIND = "show-or-count";

  /** PySpark calls the second. */
  private static final Set<String> SHOWS = Set.of("show", "showString");

  private static final Advice SHOW =
      new Advice(
          KIND,
          "show() runs a query only to print its rows.",
          "Remove the call, or put it behind a debug flag.");
  private static final Advice COUNT =
      new Advice(
          KIND,
          "count() computes a Dataset that another action computes again.",
          "Remove the call, or take the number from the other action: the size of the collected"
              + " rows, or observe().");

  private Peeks() {}

  static Stream<Waste> in(Worker worker) {
    return worker.slots().stream()
        .flatMap(slot ->
            slot.actions().stream()
                .filter(action -> isPeek(action, slot))
                .map(action ->
                    new Waste(
                        isCount(action) ? COUNT : SHOW,
                        action.call(),
                        slot,
                        action.call().micros())));
  }

  static boolean isPeek(Action action, TestSpan slot) {
    return SHOWS.contains(action.call().name()) || isSpareCount(action, slot);
  }

  /** A count on its own is what the test checks, and one on a cache is how that is filled. */
  private static boolean isSpareCount(Action action, TestSpan slot) {
    List<Integer> datasets = action.call().datasets();
    if (!isCount(action)
        || datasets.size() < 2
        || action.stages().stream().anyMatch(stage -> !stage.caches().isEmpty())) {
      return false;
    }
    Integer counted = datasets.get(1); // The first is the aggregate that counts.
    // A cheap count of an input may be what the test compares a result with.
    boolean costly = action.call().results().size() > 1;
    return slot.actions().stream()
        .filter(other -> !isCount(other) && !SHOWS.contains(other.call().name()))
        .map(Action::call)
        .anyMatch(other -> costly ? other.datasets().contains(counted) : yields(other, counted));
  }

  /**
   * Whether an action collects or writes just this Dataset. A write's plan has a command on top.
   */
  private static boolean yields(Event action, Integer dataset) {
    return action.datasets().indexOf(dataset) == (action.id().isEmpty() ? 0 : 1);
  }

  private static boolean isCount(Action action) {
    return action.call().name().equals("count");
  }
}
