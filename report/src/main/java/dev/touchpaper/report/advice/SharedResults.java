package dev.touchpaper.report.advice;

import dev.touchpaper.report.events.Action;
import dev.touchpaper.report.events.Event;
import dev.touchpaper.report.events.TestSpan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A costly result, and the actions that each computed it.
 *
 * @param operator what makes it costly
 */
record SharedResults(String operator, List<Action> actions) {
  /**
   * Each action is in one at most: the result that most actions share, and the largest such. Peeks
   * are left out, since their fix is to go.
   */
  static Stream<SharedResults> among(List<TestSpan> slots) {
    Map<String, List<Action>> byResult = new LinkedHashMap<>();
    for (TestSpan slot : slots) {
      Set<List<Object>> seenOfKit = new HashSet<>();
      for (Action action : slot.actions()) {
        Event call = action.call();
        if (call.results().isEmpty() || call.isKitsOwn() || Peeks.isPeek(action, slot)) {
          continue;
        }
        // However many actions an assertion takes, the user has made one call.
        call.results().stream()
            .distinct()
            .filter(result -> !call.isByKit() || seenOfKit.add(List.of(result, call.lines())))
            .forEach(
                result -> byResult.computeIfAbsent(result, r -> new ArrayList<>()).add(action));
      }
    }
    List<String> results = new ArrayList<>(byResult.keySet());
    results.sort(
        Comparator.comparingInt(result -> -byResult.getOrDefault(result, List.of()).size()));
    Set<Event> taken = new HashSet<>();
    List<SharedResults> shared = new ArrayList<>();
    for (String result : results) {
      List<Action> actions =
          byResult.getOrDefault(result, List.of()).stream()
              .filter(action -> !taken.contains(action.call()))
              .toList();
      if (actions.size() > 1) {
        actions.forEach(action -> taken.add(action.call()));
        shared.add(new SharedResults(result.split(" ", 2)[0], actions));
      }
    }
    return shared.stream();
  }

  List<Event> calls() {
    return actions.stream().map(Action::call).toList();
  }

  /** The shared part took no longer than the quickest action that computed it. */
  long repeatMicros() {
    return Waste.repeats(actions.stream().mapToLong(Action::executionMicros));
  }
}
