package dev.touchpaper.runner.run;

import dev.touchpaper.daemon.protocol.Message;
import dev.touchpaper.daemon.protocol.Outcome;
import dev.touchpaper.daemon.usage.Pass;
import dev.touchpaper.daemon.usage.SelectionNotes;
import dev.touchpaper.runner.plan.TestClass;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What came of some or all of one class's tests.
 *
 * @param out what it printed after its last result
 * @param uses null once any part of them is unknown
 */
public record ClassRun(
    TestClass testClass,
    List<Message.Result> results,
    long millis,
    String out,
    @Nullable Map<String, String> uses) {
  /** The type of the error of a test that its worker did not outlive. */
  static final String WORKER_ENDED = "WorkerEnded";

  /** What a class reports in place of running again. */
  public static ClassRun skipped(TestClass testClass, Pass pass) {
    List<Message.Result> results = new ArrayList<>();
    for (String test : pass.tests()) {
      String[] classAndName = test.split("#", 2);
      results.add(
          new Message.Result(
              test,
              classAndName[0],
              classAndName[1],
              Outcome.SKIPPED,
              0,
              SelectionNotes.SKIPPED,
              "",
              "",
              "",
              "",
              false));
    }
    return new ClassRun(testClass, results, 0, "", null);
  }

  /**
   * Its record. A test's parameters, which may be secrets, are left out unless they are numbers.
   */
  public Pass toPass(String setup, String filter) {
    Set<String> tests = new HashSet<>();
    for (Message.Result result : results) {
      tests.add(result.className() + "#" + result.name().replaceFirst("(?s)\\[(?!\\d+]$).*", ""));
    }
    return new Pass(setup, filter, tests, Objects.requireNonNullElse(uses, Map.of()));
  }

  public boolean endedItsWorker() {
    return results.stream().anyMatch(result -> result.type().equals(WORKER_ENDED));
  }

  public boolean failed() {
    return results.stream().anyMatch(result -> result.outcome().failed());
  }

  public int count(Predicate<Outcome> outcomes) {
    return (int) results.stream().map(Message.Result::outcome).filter(outcomes).count();
  }

  boolean hadLoaderTrouble() {
    return results.stream().anyMatch(Message.Result::loaderTrouble);
  }

  /** This second try, with each failure of the first that two class loaders do not explain. */
  ClassRun withFailuresOf(ClassRun first) {
    List<Message.Result> all = new ArrayList<>(results);
    for (Message.Result failure : first.results) {
      if (failure.outcome().failed() && !failure.loaderTrouble()) {
        all.removeIf(result -> result.id().equals(failure.id()));
        all.add(failure);
      }
    }
    return new ClassRun(testClass, all, millis, out, uses);
  }

  ClassRun and(ClassRun other) {
    Map<String, String> both =
        uses == null || other.uses == null ? null : Pass.merge(uses, other.uses);
    return new ClassRun(
        testClass,
        Stream.concat(results.stream(), other.results.stream()).toList(),
        millis + other.millis,
        out + other.out,
        both);
  }
}
