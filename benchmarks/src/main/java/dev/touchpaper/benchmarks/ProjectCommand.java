package dev.touchpaper.benchmarks;

import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.SampleProject;
import dev.touchpaper.harness.SuiteRun;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A command that tests a project.
 *
 * @param prepare is not timed
 * @param mayFail whether it is something other than Spark, which need not pass
 */
record ProjectCommand(String name, SampleProject project, Run prepare, Run timed, boolean mayFail)
    implements Contender {
  private static final Duration FOR_THE_JIT = Duration.ofSeconds(3);

  interface Run {
    Execution run() throws IOException, InterruptedException;
  }

  ProjectCommand(String name, SampleProject project, Run prepare, Run timed) {
    this(name, project, prepare, timed, false);
  }

  /** With no worker running, and a cache that this many untimed runs have filled. */
  static ProjectCommand cold(String name, SampleProject project, int fillingRuns, Run run) {
    AtomicInteger left = new AtomicInteger(fillingRuns);
    Run prepare =
        () -> {
          while (left.getAndDecrement() > 0) {
            run.run();
            project.stopWorkers();
          }
          return project.touchpaper("status");
        };
    return new ProjectCommand(name, project, prepare, run);
  }

  /** A warm worker is one that has been at work for a while. */
  static ProjectCommand warm(String name, SampleProject project, int warmingRuns, Run run) {
    Run prepare =
        () -> {
          Execution last = run.run();
          for (int i = 1; i < warmingRuns; i++) {
            last = run.run();
          }
          Thread.sleep(FOR_THE_JIT.toMillis());
          return last;
        };
    return new ProjectCommand(name, project, prepare, run);
  }

  /** The plain run, and then five that each meet the cache that the one before has left. */
  static List<ProjectCommand> fiveInARow(SampleProject project, Run plain, Run engine) {
    List<ProjectCommand> contenders =
        new ArrayList<>(List.of(cold("Plain Spark", project, 0, plain)));
    contenders.add(
        new ProjectCommand("Run 1", project, () -> project.touchpaper("cache", "clear"), engine));
    for (int run = 2; run <= 5; run++) {
      contenders.add(cold("Run " + run, project, 0, engine));
    }
    return contenders;
  }

  ProjectCommand allowedToFail() {
    return new ProjectCommand(name, project, prepare, timed, true);
  }

  @Override
  public boolean isBaseline() {
    return false;
  }

  @Override
  public boolean mustAgree() {
    return !mayFail;
  }

  @Override
  public SuiteRun run() throws IOException, InterruptedException {
    // Closing it ends its workers and waits for their archives.
    try (project) {
      prepare.run().requireSuccess("Preparing " + name);
      project.takeVerdicts();
      Execution execution = timed.run();
      SuiteRun run = new SuiteRun(execution, project.takeVerdicts());
      if (!mayFail) {
        execution.requireSuccess(name);
      }
      if (run.verdicts().isEmpty()) {
        throw execution.failure(name + " wrote no JUnit XML");
      }
      return run;
    }
  }
}
