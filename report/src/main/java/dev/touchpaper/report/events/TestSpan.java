package dev.touchpaper.report.events;

import dev.touchpaper.report.events.Event.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of one worker's time, with what happened in it: a test, or the time before one, in
 * which frameworks run a class's set-up and construct its instances.
 */
public final class TestSpan {
  private static final Set<Kind> STARTUP = EnumSet.of(Kind.CONTEXT, Kind.STOP, Kind.SESSION);

  private final long start;
  private final long end;
  private final @Nullable Event test;
  private final boolean isTest;
  private final List<Event> events = new ArrayList<>();
  private final List<Action> actions = new ArrayList<>();

  /** The end of the time in which the process itself was starting. */
  private final long booted;

  private TestSpan(long start, long end, @Nullable Event test, boolean isTest, long booted) {
    this.start = start;
    this.end = end;
    this.test = test;
    this.isTest = isTest;
    this.booted = Math.max(start, Math.min(booted, end));
  }

  static TestSpan of(Event test) {
    return new TestSpan(test.start(), test.end(), test, true, 0);
  }

  static TestSpan between(long start, long end, @Nullable Event nextTest, long booted) {
    return new TestSpan(start, end, nextTest, false, booted);
  }

  void add(Event event) {
    events.add(event);
  }

  void add(Action action) {
    actions.add(action);
    events.add(action.call());
    events.addAll(action.stages());
  }

  public long start() {
    return start;
  }

  public long end() {
    return end;
  }

  public boolean isTest() {
    return isTest;
  }

  /** The test that it is, or leads up to. */
  public @Nullable Event test() {
    return test;
  }

  public String suite() {
    return test == null ? "" : test.suite();
  }

  public String name() {
    return test == null ? "(outside tests)" : isTest ? test.name() : "(set-up)";
  }

  /** The suite without its package, unless it is a file, and the name. */
  public String title() {
    String suite =
        suite().matches("[\\w.$]+(?<!\\.py)") ? suite().replaceAll(".*\\.", "") : suite();
    return (suite + " " + name()).strip();
  }

  public List<Action> actions() {
    return actions;
  }

  public List<Event> events(Kind kind) {
    return events.stream().filter(event -> event.kind() == kind).toList();
  }

  /** Events nest, so each instant goes to the first of execution, start-up and planning. */
  public Split split() {
    List<Event> counted = new ArrayList<>(events(Kind.STAGE));
    long execution = Intervals.covered(counted, booted, end);
    events.stream().filter(event -> STARTUP.contains(event.kind())).forEach(counted::add);
    long withStartup = Intervals.covered(counted, booted, end);
    long inSpark = Intervals.covered(events, booted, end);
    return new Split(
        booted - start + withStartup - execution,
        inSpark - withStartup,
        execution,
        end - booted - inSpark);
  }
}
