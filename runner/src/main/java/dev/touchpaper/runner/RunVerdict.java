package dev.touchpaper.runner;

import dev.touchpaper.runner.plan.TestClass;
import dev.touchpaper.runner.plan.WorkerCount;
import dev.touchpaper.runner.project.Rules;
import dev.touchpaper.runner.project.TestModule;
import dev.touchpaper.runner.run.ClassRun;
import dev.touchpaper.runner.run.Dispatch;
import dev.touchpaper.runner.state.History;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Decides whether a run passes, by its tests and by the {@link Rules} of their modules.
 *
 * @param candidates the classes that match by name, whether or not they ran
 */
record RunVerdict(
    Request.Filter filter,
    List<TestClass> candidates,
    Dispatch.Summary summary,
    History history,
    Consumer<String> notes) {
  boolean passes(TestModule module) throws IOException {
    List<ClassRun> runs =
        summary.runs().stream().filter(run -> isIn(module, run.testClass())).toList();
    Optional<String> breach = emptiness(module, runs).or(() -> lateness(module, runs));
    if (breach.isPresent()) {
      notes.accept(
          "FAIL " + (module.name().isEmpty() ? "the project" : module.name()) + " " + breach.get());
      for (ClassRun run : runs) {
        // They count as failed, since the next run would otherwise skip them and pass.
        history.setFailed(run.testClass().id());
      }
      history.save();
      return false;
    }
    if (runs.stream().noneMatch(ClassRun::failed)) {
      return true;
    }
    // Surefire does not ignore a fork that crashed.
    boolean ignored =
        module.rules().ignoresFailures() && runs.stream().noneMatch(ClassRun::endedItsWorker);
    if (ignored) {
      notes.accept("The failures do not fail the run, because Surefire has testFailureIgnore");
    }
    return ignored;
  }

  private Optional<String> emptiness(TestModule module, List<ClassRun> runs) {
    boolean empty =
        runs.size() == candidates.stream().filter(each -> isIn(module, each)).count()
            && runs.stream().allMatch(run -> run.results().isEmpty());
    return empty && module.rules().needsTests() && !filter.picksTests()
        ? Optional.of("has no tests, and Surefire has failIfNoTests")
        : Optional.empty();
  }

  /** The classes are timed as if they had shared as many JVMs as the build would have used. */
  private Optional<String> lateness(TestModule module, List<ClassRun> runs) {
    Rules rules = module.rules();
    long longest = runs.stream().mapToLong(ClassRun::millis).max().orElse(0);
    long share = runs.stream().mapToLong(ClassRun::millis).sum() / rules.jvms().orElse(1);
    long millis =
        module.reuseJvms()
            ? Math.max(longest, Math.round(share / WorkerCount.crowding(summary.atOnce())))
            : longest;
    return rules
        .jvmTimeout()
        .filter(limit -> millis >= limit.toMillis())
        .map(Duration::toSeconds)
        .map(limit -> "took over " + limit + " s, Surefire's forkedProcessTimeoutInSeconds");
  }

  private static boolean isIn(TestModule module, TestClass testClass) {
    return testClass.module().name().equals(module.name());
  }
}
