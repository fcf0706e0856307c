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

/** Times commands in interleaved rounds, each against the first. */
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
  record Contender(String name, SampleProject project, Run prepare, Run timed, boolean mayDiffer) {
    Contender(String name, SampleProject project, Run prepare, Run timed) {
      this(name, project, prepare, timed, false);
    }

    /** With no worker running, and a cache that this many untimed runs have filled. */
    static Contender cold(String name, SampleProject project, int fillingRuns, Run run) {
      AtomicInteger left = new AtomicInteger(fillingRuns);
      Run prepare =
          () -> {
            while (left.getAndDecrement() > 0) {
              run.run();
              project.stopWorkers();
            }
            return project.touchpaper("status");
          };
      return new Contender(name, project, prepare, run);
    }

    /** A warm worker is one that has been at work for a while. */
    static Contender warm(String name, SampleProject project, int warmingRuns, Run run) {
      Run prepare =
          () -> {
            Execution last = run.run();
            for (int i = 1; i < warmingRuns; i++) {
              last = run.run();
            }
            Thread.sleep(FOR_THE_JIT.toMillis());
            return last;
          };
      return new Contender(name, project, prepare, run);
    }

    /** The plain run, and then five that each meet the cache that the one before has left. */
    static List<Contender> fiveInARow(SampleProject project, Run plain, Run engine) {
      List<Contender> contenders = new ArrayList<>(List.of(cold("Plain Spark", project, 0, plain)));
      contenders.add(
          new Contender("Run 1", project, () -> project.touchpaper("cache", "clear"), engine));
      for (int run = 2; run <= 5; run++) {
        contenders.add(cold("Run " + run, project, 0, engine));
      }
      return contenders;
    }

    Contender allowedToDiffer() {
      return new Contender(name, project, prepare, timed, true);
    }
  }

  void compare(String title, List<Contender> contenders) throws IOException, InterruptedException {
    Map<String, List<Execution>> runs = new LinkedHashMap<>();
    Map<String, Integer> passed = new HashMap<>();
    Map<String, Verdict> expected = null;
    for (int round = 0; round < rounds; round++) {
      for (Contender contender : contenders) {
        // Closing it ends its workers and waits for their archives, which would slow the next.
        try (SampleProject project = contender.project()) {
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
          progress.accept(contender.name() + ": " + Metric.describe(run.usage()));
          runs.computeIfAbsent(contender.name(), name -> new ArrayList<>()).add(run);
          passed.put(contender.name(), Collections.frequency(verdicts.values(), Verdict.PASSED));
        }
      }
    }
    print(title, runs, passed);
  }

  private void print(String title, Map<String, List<Execution>> runs, Map<String, Integer> passed) {
    List<Execution> first = runs.values().iterator().next();
    List<String> parts = List.copyOf(Parts.of(first).keySet());
    out.printf("| %s | Wall time | Against the first | Passed | Queries reused |", title);
    parts.forEach(part -> out.printf(" %s |", part));
    out.printf("%n|---|%s%n", "---:|".repeat(4 + parts.size()));
    runs.forEach((name, own) -> {
      out.printf(
          Locale.ROOT,
          "| %s | %.2f s | %.1fx | %d | %s |",
          name,
          wall(own),
          wall(first) / wall(own),
          passed.get(name),
          Reuse.in(own));
      Map<String, Double> seconds = Parts.of(own);
      parts.forEach(part -> out.printf(Locale.ROOT, " %.2f s |", seconds.get(part)));
      out.println();
    });
    out.println();
    out.flush();
  }

  private static double wall(List<Execution> runs) {
    return Series.median(runs.stream().map(run -> Metric.WALL.of(run.usage())).toList());
  }
}
