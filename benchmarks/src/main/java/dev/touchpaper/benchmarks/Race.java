package dev.touchpaper.benchmarks;

import dev.touchpaper.harness.SuiteRun;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Times contenders against each other. Each round runs every one once, so that a machine whose
 * speed drifts slows them all alike.
 *
 * @param progress told of each run as it ends
 */
record Race(int rounds, PrintWriter out, Consumer<String> progress) {

  void compare(String title, List<? extends Contender> contenders)
      throws IOException, InterruptedException {
    Map<Contender, Series> results = new LinkedHashMap<>();
    for (int round = 1; round <= rounds; round++) {
      for (Contender contender : contenders) {
        SuiteRun run = contender.run();
        progress.accept(
            "%s, %s, round %d: %s".formatted(title, contender.name(), round, describe(run)));
        results.merge(contender, new Series(List.of(run)), Series::followedBy);
        SuiteRun first = results.values().iterator().next().first();
        if (contender.mustAgree() && !run.verdicts().equals(first.verdicts())) {
          throw run.execution()
              .failure(contender.name() + " does not give the first command's verdicts");
        }
      }
    }
    out.println(new ResultTable(title, results).toMarkdown());
    out.flush();
  }

  private static String describe(SuiteRun run) {
    return run.execution().timedOut() ? "timed out" : Metric.describe(run.execution().usage());
  }
}
