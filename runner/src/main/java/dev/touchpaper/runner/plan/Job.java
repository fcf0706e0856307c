package dev.touchpaper.runner.plan;

import dev.touchpaper.daemon.protocol.Selection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * What one worker is handed at a time.
 *
 * @param millis how long it is expected to take
 * @param failedBefore whether any of its classes failed last time
 */
public record Job(List<Part> parts, WorkerKind workerKind, long millis, boolean failedBefore) {
  /** Some or all of one class's tests. */
  public record Part(TestClass testClass, Selection selection) {}

  /**
   * Jobs with equal kinds of worker can run in the same JVM.
   *
   * @param module a module's name
   * @param warm whether the project's classes are loaded apart from the libraries
   */
  public record WorkerKind(String module, boolean endToEnd, boolean warm) {}

  String settings() {
    return parts.get(0).testClass().settings();
  }

  /**
   * Cuts classes into jobs.
   *
   * @param warm whether a class may run on a warm worker
   */
  public static List<Job> of(
      List<TestClass> classes,
      Grain grain,
      Function<TestClass, Selection> selections,
      Predicate<TestClass> warm,
      ToLongFunction<TestClass> millis,
      Predicate<TestClass> failed) {
    Map<List<Object>, Job> jobs = new LinkedHashMap<>();
    for (TestClass each : classes) {
      Selection whole = selections.apply(each);
      List<Selection> pieces = new ArrayList<>();
      if (grain == Grain.TEST) {
        each.methods().forEach(method -> pieces.add(whole.only(method)));
      }
      // Those that it inherits, or that are nested or have no methods.
      pieces.add(whole.withoutMethods(grain == Grain.TEST ? each.methods() : List.of()));
      WorkerKind workerKind =
          new WorkerKind(each.module().name(), each.endToEnd(), warm.test(each));
      for (Selection piece : pieces) {
        jobs.merge(
            List.of(
                workerKind,
                grain == Grain.FILE ? each.sourceFile() : each.name(),
                piece.onlyMethod()),
            new Job(
                List.of(new Part(each, piece)),
                workerKind,
                millis.applyAsLong(each) / pieces.size(),
                failed.test(each)),
            Job::and);
      }
    }
    return List.copyOf(jobs.values());
  }

  private Job and(Job other) {
    return new Job(
        Stream.concat(parts.stream(), other.parts.stream()).toList(),
        workerKind,
        millis + other.millis,
        failedBefore || other.failedBefore);
  }
}
