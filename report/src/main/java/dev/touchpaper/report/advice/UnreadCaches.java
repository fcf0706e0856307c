package dev.touchpaper.report.advice;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.touchpaper.report.advice.Waste.Advice;
import dev.touchpaper.report.events.Event;
import dev.touchpaper.report.events.Event.Kind;
import dev.touchpaper.report.events.Intervals;
import dev.touchpaper.report.events.Worker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A line whose {@code persist()} never saves a computation. */
final class UnreadCaches {
  private static final Advice ADVICE =
      new Advice(
          "unread-persist",
          "Nothing reads what this persist() keeps, after the action that fills it.",
          "Remove the call, unless code that these tests do not run reads it again.");

  private final Map<String, String> aliases = new HashMap<>();
  private final Map<String, Integer> reads = new HashMap<>();
  private final Map<String, List<Event>> stages = new HashMap<>();

  private UnreadCaches(Worker worker) {
    worker.events(Kind.ALIAS).forEach(alias -> aliases.put(alias.id(), original(alias.name())));
    for (Event stage : worker.events(Kind.STAGE)) {
      stage.caches().forEach(cache -> use(cache, stage, 1));
      if (!stage.id().isEmpty()) {
        // Adaptive execution fills a cache in a stage of its own, ahead of the one that reads it.
        use(stage.id(), stage, stage.query().isEmpty() ? 1 : 0);
      }
    }
  }

  static Stream<Waste> in(Worker worker) {
    UnreadCaches caches = new UnreadCaches(worker);
    return worker.events(Kind.PERSIST).stream()
        .collect(groupingBy(Finding::lineOf, LinkedHashMap::new, toList()))
        .values()
        .stream()
        .filter(line -> line.stream().noneMatch(caches::isReadAgain))
        .flatMap(List::stream)
        .map(persist -> new Waste(ADVICE, persist, worker.slotOf(persist), caches.micros(persist)));
  }

  private void use(String cache, Event stage, int times) {
    reads.merge(original(cache), times, Integer::sum);
    stages.computeIfAbsent(original(cache), id -> new ArrayList<>()).add(stage);
  }

  private String original(String cache) {
    return aliases.getOrDefault(cache, cache);
  }

  private boolean isReadAgain(Event persist) {
    return reads.getOrDefault(persist.id(), 0) > 1;
  }

  private long micros(Event persist) {
    return Intervals.covered(stages.getOrDefault(persist.id(), List.of()));
  }
}
