package dev.touchpaper.report.advice;

import dev.touchpaper.report.advice.Waste.Advice;
import dev.touchpaper.report.events.Event;
import dev.touchpaper.report.events.Event.Kind;
import dev.touchpaper.report.events.Intervals;
import dev.touchpaper.report.events.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each Spark context after a worker's first. */
final class Restarts {
  private static final String KIND = "context-restart";

  private Restarts() {}

  static Stream<Waste> in(Worker worker) {
    List<Event> contexts = worker.events(Kind.CONTEXT);
    return IntStream.range(1, contexts.size())
        .mapToObj(i -> restart(contexts.get(i - 1), contexts.get(i), worker));
  }

  private static Waste restart(Event previous, Event context, Worker worker) {
    List<Event> work = new ArrayList<>(List.of(context));
    work.addAll(worker.events(Kind.STOP, previous.end(), context.start()));
    return new Waste(
        advice(context.settings()), context, worker.slotOf(context), Intervals.covered(work));
  }

  private static Advice advice(List<String> changed) {
    if (changed.isEmpty()) {
      return new Advice(
          KIND,
          "The Spark context is started again, with the settings that it had.",
          "Do not stop it between tests; newSession() gives a test its own views and SQL settings.");
    }
    return new Advice(
        KIND,
        "The Spark context is started again, to change " + String.join(", ", changed) + ".",
        changed.stream().allMatch(name -> name.startsWith("spark.sql."))
            ? "Keep the context, and set it on a newSession(). If Spark refuses it as static, give"
                + " every test the same value."
            : "Give every test the same value, or run the tests that share one together.");
  }
}
