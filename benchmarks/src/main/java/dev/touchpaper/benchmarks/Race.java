package dev.touchpaper.benchmarks;

import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.SampleProject;
import dev.touchpaper.verify.Verdict;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Times commands on one project in interleaved rounds, each against the first. */
record Race(int rounds, PrintWriter out, Consumer<String> progress) {
  private static final Duration FOR_THE_JIT = Duration.ofSeconds(3);

  interface Run {
    Execution run() throws IOException, InterruptedException;
  }

  /**
   * A row of the table.
   *
   * @param prepare is not timed
   * @param mayDiffer whether it is something other than Spark, which need not give the same
   *     verdicts
   */
  record Contender(String name, Run prepare, Run timed, boolean mayDiffer) {
    Contender(String name, Run prepare, Run timed) {
      this(name, prepare, timed, false);
    }

    /** With no worker running, and a cache that this many untimed runs have filled. */
    static Contender cold(String name, SampleProject project, int fillingRuns, Run run) {
      AtomicInteger left = new AtomicInteger(fillingRuns);
      Run prepare =
          () -> {
            project.stopWorkers();
            while (left.getAndDecrement() > 0) {
              run.run();
              project.stopWorkers();
            }
            return project.touchpaper("status");
          };
      return new Contender(name, prepare, run);
    }

    /** A warm worker is one that has been at work for a while. */
    static Contender warm(String name, int warmingRuns, Run run) {
      Run prepare =
          () -> {
            Execution last = run.run();
            for (int i = 1; i < warmingRuns; i++) {
              last = run.run();
            }
            Thread.sleep(FOR_THE_JIT.toMillis());
            return last;
          };
      return new Contender(name, prepare, run);
    }
  }

  void compare(String title, SampleProject project, List<Contender> contenders)
      throws IOException, InterruptedException {
    Map<String, List<Double>> seconds = new LinkedHashMap<>();
    Map<String, Integer> passed = new HashMap<>();
    Map<String, Verdict> expected = null;
    for (int round = 0; round < rounds; round++) {
      for (Contender contender : contenders) {
        contender.prepare().run().requireSuccess("Preparing " + contender.name());
        project.takeVerdicts();
        Execution run = contender.timed().run();
        Map<String, Verdict> verdicts = project.takeVerdicts();
        expected = expected == null ? verdicts : expected;
        if (!contender.mayDiffer()) {
          run.requireSuccess(contender.name());
          if (verdicts.isEmpty() || !verdicts.equals(expected)) {
            throw run.failure(contender.name() + " does not give the first command's verdicts");
          }
        }
        double wall = run.usage().wall().toMillis() / 1000.0;
        progress.accept(contender.name() + ": " + wall + " s");
        seconds.computeIfAbsent(contender.name(), name -> new ArrayList<>()).add(wall);
        passed.put(contender.name(), Collections.frequency(verdicts.values(), Verdict.PASSED));
      }
    }
    out.printf("| %s | Wall time | Against the first | Passed |%n|---|---:|---:|---:|%n", title);
    double first = Series.median(seconds.values().iterator().next());
    seconds.forEach(
        (name, times) ->
            out.printf(
                Locale.ROOT,
                "| %s | %.2f s | %.1fx | %d |%n",
                name,
                Series.median(times),
                first / Series.median(times),
                passed.get(name)));
    out.println();
    out.flush();
  }
}
