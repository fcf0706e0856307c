package dev.touchpaper.report.advice;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.touchpaper.report.advice.Waste.Advice;
import dev.touchpaper.report.events.Event;
import dev.touchpaper.report.events.Event.Kind;
import dev.touchpaper.report.events.TestSpan;
import dev.touchpaper.report.events.Worker;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** The same files written or inspected, or the same costly plan computed, by many tests. */
final class RebuiltFixtures {
  private static final String KIND = "rebuilt-fixture";
  private static final int MANY_TESTS = 3;

  private static final Advice WRITTEN =
      new Advice(
          KIND,
          "Many tests write the same rows to files.",
          "Write them once, in the set-up of the class, unless the writing is what is tested.");
  private static final Advice INFERRED =
      new Advice(
          KIND,
          "Many tests run a job to infer the schema of the same files.",
          "Give the reader the schema, or read the files once and share the Dataset.");

  private RebuiltFixtures() {}

  static Stream<Waste> in(Worker worker) {
    Stream<Event> writes = worker.events(Kind.ACTION).stream();
    Stream<Event> inferences =
        worker.events(Kind.INPUT).stream()
            .filter(input -> !worker.events(Kind.STAGE, input.start(), input.end()).isEmpty());
    return Stream.of(
            alike(writes, WRITTEN, worker),
            alike(inferences, INFERRED, worker),
            SharedResults.among(worker.slots())
                .filter(shared -> !isOneWrite(shared.calls()))
                .map(shared -> computed(shared, worker)))
        .flatMap(Function.identity())
        .filter(RebuiltFixtures::spansManyTests);
  }

  /** Only from one line: tests that each write in a way of their own are testing the writing. */
  private static Stream<Waste> alike(Stream<Event> calls, Advice advice, Worker worker) {
    return calls
        .filter(call -> !call.id().isEmpty())
        .collect(
            groupingBy(
                call -> List.of(call.id(), Finding.lineOf(call)), LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(same ->
            waste(advice, same, Waste.repeats(same.stream().mapToLong(Event::micros)), worker));
  }

  private static boolean isOneWrite(List<Event> calls) {
    String first = calls.get(0).id();
    return !first.isEmpty() && calls.stream().allMatch(call -> call.id().equals(first));
  }

  private static Waste computed(SharedResults shared, Worker worker) {
    Advice advice =
        new Advice(
            KIND,
            "Many tests compute the same " + shared.operator() + " from the same input.",
            "Build it once and keep it: a @Fixture, or persist() in the set-up of the class.");
    return waste(advice, shared.calls(), shared.repeatMicros(), worker);
  }

  private static Waste waste(Advice advice, List<Event> calls, long micros, Worker worker) {
    return new Waste(
        advice,
        calls.get(0),
        calls,
        calls.stream().map(worker::slotOf).distinct().toList(),
        micros);
  }

  private static boolean spansManyTests(Waste waste) {
    return waste.slots().stream().map(TestSpan::test).filter(Objects::nonNull).distinct().count()
        >= MANY_TESTS;
  }
}
