package dev.touchpaper.benchmarks;

import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.SuiteRun;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The runs of one contender, one for each round. */
record Series(List<SuiteRun> runs) {

  Series followedBy(Series later) {
    return new Series(Stream.concat(runs.stream(), later.runs.stream()).toList());
  }

  /** One timeout voids the series: a median of only the runs that ended would flatter it. */
  boolean timedOut() {
    return runs.stream().anyMatch(run -> run.execution().timedOut());
  }

  double median(Metric metric) {
    return median(runs.stream().map(run -> metric.of(run.execution().usage())).toList());
  }

  static double median(List<Double> values) {
    double[] sorted = values.stream().mapToDouble(Double::doubleValue).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  /** The median seconds of each part that the suite has timed, in the order that they ran. */
  Map<String, Double> parts() {
    return Parts.of(executions());
  }

  List<Execution> executions() {
    return runs.stream().map(SuiteRun::execution).toList();
  }

  SuiteRun first() {
    return runs.get(0);
  }

  /** Describes the tests that, in any round, ended otherwise than in the baseline's first. */
  List<String> differencesFrom(Series baseline) {
    return runs.stream()
        .flatMap(run -> run.differencesFrom(baseline.first()).stream())
        .distinct()
        .sorted()
        .toList();
  }
}
