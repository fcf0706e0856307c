package dev.touchpaper.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.touchpaper.report.advice.Finding;
import dev.touchpaper.report.events.Action;
import dev.touchpaper.report.events.Event;
import dev.touchpaper.report.events.Recording;
import dev.touchpaper.report.events.Split;
import dev.touchpaper.report.events.TestSpan;
import dev.touchpaper.report.events.Worker;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What {@code report.json} holds, and the page and the summary show. Times are in seconds.
 *
 * @param touchpaperReport the version of the format; first, so that it marks a file as a report
 * @param seconds from the first worker's start to the last one's end
 * @param time of all workers together
 * @param tests the slowest first
 * @param calls the costliest first
 */
record Report(
    int touchpaperReport,
    String started,
    double seconds,
    Time time,
    List<Finding> findings,
    List<Call> calls,
    List<Lane> workers,
    List<Test> tests,
    List<String> problems) {
  private static final int FORMAT = 1;
  private static final int MOST_CALLS = 200;

  record Time(double total, double startup, double planning, double execution, double own) {
    static Time of(Split split) {
      return new Time(
          toSeconds(split.total()),
          toSeconds(split.startup()),
          toSeconds(split.planning()),
          toSeconds(split.execution()),
          toSeconds(split.own()));
    }
  }

  /**
   * The actions of one method of Spark, from one line.
   *
   * @param notReusable why {@code result-cache} would execute them in every run, or empty
   */
  record Call(String line, String method, int times, double seconds, String notReusable) {}

  /** A worker's time, from the start of the run. */
  record Lane(String name, double start, double end) {}

  /**
   * A test, or all of the time before the tests of one suite on one worker.
   *
   * @param worker an index into the workers
   * @param start from the start of the run
   * @param rows the sum, over its stages, of the most that each handled
   * @param contexts how many Spark contexts it started
   */
  record Test(
      String suite,
      String name,
      String title,
      boolean isTest,
      int worker,
      double start,
      Time time,
      int tasks,
      long rows,
      int contexts) {}

  static Report of(Recording recording) {
    long origin = recording.workers().get(0).start();
    List<Lane> lanes = new ArrayList<>();
    List<Test> tests = new ArrayList<>();
    for (Worker worker : recording.workers()) {
      tests.addAll(testsOf(worker, lanes.size(), origin));
      long end = worker.slots().stream().mapToLong(TestSpan::end).max().orElseThrow();
      lanes.add(
          new Lane(worker.name(), toSeconds(worker.start() - origin), toSeconds(end - origin)));
    }
    tests.sort(Comparator.comparingDouble(test -> -test.time().total()));
    return new Report(
        FORMAT,
        Instant.EPOCH.plus(origin, ChronoUnit.MICROS).truncatedTo(ChronoUnit.SECONDS).toString(),
        lanes.stream().mapToDouble(Lane::end).max().orElseThrow(),
        timeOf(recording.slots().toList()),
        Finding.in(recording),
        callsOf(recording),
        lanes,
        tests,
        List.copyOf(recording.problems()));
  }

  private static List<Test> testsOf(Worker worker, int index, long origin) {
    Map<Object, List<TestSpan>> rows = new LinkedHashMap<>();
    for (TestSpan slot : worker.slots()) {
      rows.computeIfAbsent(slot.isTest() ? slot : slot.suite(), key -> new ArrayList<>()).add(slot);
    }
    List<Test> tests = new ArrayList<>();
    for (List<TestSpan> slots : rows.values()) {
      TestSpan first = slots.get(0);
      List<Event> stages =
          slots.stream().flatMap(slot -> slot.events(Event.Kind.STAGE).stream()).toList();
      tests.add(
          new Test(
              first.suite(),
              first.name(),
              first.title(),
              first.isTest(),
              index,
              toSeconds(first.start() - origin),
              timeOf(slots),
              stages.stream().mapToInt(Event::tasks).sum(),
              stages.stream().mapToLong(stage -> Math.max(0, stage.rows())).sum(),
              slots.stream().mapToInt(slot -> slot.events(Event.Kind.CONTEXT).size()).sum()));
    }
    return tests;
  }

  private static List<Call> callsOf(Recording recording) {
    return recording
        .slots()
        .flatMap(slot -> slot.actions().stream().map(Action::call))
        .collect(
            groupingBy(
                call -> List.of(Finding.lineOf(call), call.name(), call.notReusable()),
                LinkedHashMap::new,
                toList()))
        .values()
        .stream()
        .map(same ->
            new Call(
                Finding.lineOf(same.get(0)),
                same.get(0).name(),
                same.size(),
                toSeconds(same.stream().mapToLong(Event::micros).sum()),
                same.get(0).notReusable()))
        .sorted(Comparator.comparingDouble(Call::seconds).reversed())
        .limit(MOST_CALLS)
        .toList();
  }

  private static Time timeOf(List<TestSpan> slots) {
    return Time.of(slots.stream().map(TestSpan::split).reduce(Split.NONE, Split::plus));
  }

  private static double toSeconds(long micros) {
    return Math.round(micros / 1e3) / 1e3;
  }
}
