package dev.touchpaper.report.advice;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.touchpaper.report.events.Event;
import dev.touchpaper.report.events.Recording;
import dev.touchpaper.report.events.TestSpan;
import dev.touchpaper.report.events.Worker;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Waste at one line of the user's code.
 *
 * @param line empty if the call came from no line that is known
 * @param related the lines that called it, and those of other calls that have a part in it
 * @param times how many cases of it there were
 */
public record Finding(
    String kind,
    double seconds,
    String line,
    String problem,
    String fix,
    int times,
    List<String> related,
    List<String> tests) {
  private static final int MOST_RELATED = 8;

  private static final List<Function<Worker, Stream<Waste>>> RULES =
      List.of(
          RepeatedPlans::in,
          Peeks::in,
          UnreadCaches::in,
          RebuiltFixtures::in,
          Restarts::in,
          EmptyPartitions::in,
          LargeUnitTests::in);

  /** The costliest first. */
  public static List<Finding> in(Recording recording) {
    return recording.workers().stream()
        .flatMap(worker -> RULES.stream().flatMap(rule -> rule.apply(worker)))
        .filter(Finding::isUsers)
        .collect(
            groupingBy(
                waste -> List.of(waste.advice(), lineOf(waste.call())),
                LinkedHashMap::new,
                toList()))
        .values()
        .stream()
        .map(Finding::of)
        .sorted(Comparator.comparingDouble(Finding::seconds).reversed())
        .toList();
  }

  /** The kit starts Spark again because of what the user's tests set or stop. */
  private static boolean isUsers(Waste waste) {
    return !waste.call().isKitsOwn() || waste.call().kind() == Event.Kind.CONTEXT;
  }

  private static Finding of(List<Waste> cases) {
    Waste.Advice advice = cases.get(0).advice();
    String line = lineOf(cases.get(0).call());
    return new Finding(
        advice.kind(),
        cases.stream().mapToLong(Waste::micros).sum() / 1e6,
        line,
        advice.problem(),
        advice.fix(),
        cases.size(),
        cases.stream()
            .flatMap(waste -> Stream.concat(waste.others().stream(), Stream.of(waste.call())))
            .flatMap(call -> call.lines().stream())
            .filter(other -> !other.equals(line))
            .distinct()
            .limit(MOST_RELATED)
            .toList(),
        cases.stream()
            .flatMap(waste -> waste.slots().stream())
            .map(TestSpan::title)
            .distinct()
            .toList());
  }

  /** The user's line that made a call; empty if none is known. */
  public static String lineOf(Event call) {
    return call.lines().isEmpty() ? "" : call.lines().get(0);
  }
}
