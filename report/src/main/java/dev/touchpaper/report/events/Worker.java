package dev.touchpaper.report.events;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.report.events.Event.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One JVM, with any process that drives it. It hands each event to the test that caused it. */
public final class Worker {
  private final String name;
  private final Map<Kind, List<Event>> events;
  private final Map<Kind, NavigableMap<Long, Event>> indexes = new EnumMap<>(Kind.class);
  private final List<TestSpan> slots = new ArrayList<>();
  private final NavigableMap<Long, TestSpan> slotsByStart = new TreeMap<>();

  /** For tests that run at the same time. */
  private final Map<Long, NavigableMap<Long, TestSpan>> testsByThread = new HashMap<>();

  Worker(String name, List<Event> recorded) {
    this.name = name;
    events =
        recorded.stream()
            .sorted(Comparator.comparingLong(Event::start))
            .collect(Collectors.groupingBy(event -> requireNonNull(event.kind())));
    layOutSlots(recorded);
    nameOtherProcessesLines(recorded);
    for (Kind kind :
        List.of(Kind.CONTEXT, Kind.STOP, Kind.SESSION, Kind.PLANNING, Kind.INPUT, Kind.PERSIST)) {
      events(kind).forEach(event -> slotOf(event).add(event));
    }
    handOutActions();
  }

  public String name() {
    return name;
  }

  public long start() {
    return slots.get(0).start();
  }

  /** In the order of time. */
  public List<TestSpan> slots() {
    return slots;
  }

  /** In the order of time. */
  public List<Event> events(Kind kind) {
    return events.getOrDefault(kind, List.of());
  }

  /** Those that started in a stretch of time. */
  public Collection<Event> events(Kind kind, long from, long to) {
    return byStart(kind).subMap(from, true, Math.max(from, to), true).values();
  }

  boolean isIdle() {
    return events(Kind.TEST).isEmpty() && events(Kind.CONTEXT).isEmpty();
  }

  /** The test that was running on the event's thread, or else whatever started last before it. */
  public TestSpan slotOf(Event event) {
    NavigableMap<Long, TestSpan> onThread = testsByThread.get(event.thread());
    TestSpan own = onThread == null ? null : latest(onThread, event.start());
    if (own != null && event.start() < own.end()) {
      return own;
    }
    TestSpan current = latest(slotsByStart, event.start());
    return current == null ? slots.get(0) : current;
  }

  private void layOutSlots(List<Event> recorded) {
    long reached = events(Kind.PROCESS).get(0).start();
    long booted =
        recorded.stream()
            .filter(event -> event.micros() > 0)
            .mapToLong(Event::start)
            .min()
            .orElse(reached);
    for (Event test : events(Kind.TEST)) {
      if (test.start() > reached) {
        slots.add(TestSpan.between(reached, test.start(), test, booted));
      }
      TestSpan slot = TestSpan.of(test);
      slots.add(slot);
      if (test.thread() != 0) {
        testsByThread.computeIfAbsent(test.thread(), id -> new TreeMap<>()).put(test.start(), slot);
      }
      reached = Math.max(reached, test.end());
    }
    long end = recorded.stream().mapToLong(Event::end).max().orElse(reached);
    if (end > reached || slots.isEmpty()) {
      slots.add(TestSpan.between(reached, end, null, booted));
    }
    slots.forEach(slot -> slotsByStart.put(slot.start(), slot));
  }

  private void nameOtherProcessesLines(List<Event> recorded) {
    NavigableMap<Long, Event> lines = byStart(Kind.LINE);
    for (Event event : recorded) {
      Event line = event.lines().isEmpty() ? latest(lines, event.start()) : null;
      if (line != null) {
        event.calledFrom(line);
      }
    }
  }

  /** A query's stages name it. An RDD's are those that ran while its job did. */
  private void handOutActions() {
    Map<String, Action> queries = new HashMap<>();
    NavigableMap<Long, Action> jobs = new TreeMap<>();
    List<Action> actions = new ArrayList<>();
    for (Event call : events(Kind.ACTION)) {
      Action action = new Action(call, new ArrayList<>());
      actions.add(action);
      if (call.query().isEmpty()) {
        jobs.put(call.start(), action);
      } else {
        queries.put(call.query(), action);
      }
    }
    for (Event stage : events(Kind.STAGE)) {
      Action action =
          stage.query().isEmpty() ? latest(jobs, stage.start()) : queries.get(stage.query());
      if (action != null && stage.start() <= action.call().end()) {
        action.stages().add(stage);
      } else {
        slotOf(stage).add(stage);
      }
    }
    actions.forEach(action -> slotOf(action.call()).add(action));
  }

  private NavigableMap<Long, Event> byStart(Kind kind) {
    return indexes.computeIfAbsent(
        kind,
        missing -> {
          NavigableMap<Long, Event> index = new TreeMap<>();
          events(kind).forEach(event -> index.put(event.start(), event));
          return index;
        });
  }

  private static <T> @Nullable T latest(NavigableMap<Long, T> byStart, long time) {
    Map.Entry<Long, T> entry = byStart.floorEntry(time);
    return entry == null ? null : entry.getValue();
  }
}
