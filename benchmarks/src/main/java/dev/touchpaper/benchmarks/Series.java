package dev.touchpaper.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.touchpaper.benchmarks.suites.Timed;
import dev.touchpaper.harness.SuiteRun;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The runs of one suite under one set-up, one for each round. */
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
    Map<String, List<Double>> seconds = new LinkedHashMap<>();
    for (SuiteRun run : runs) {
      Map<String, Double> totals = new LinkedHashMap<>();
      try (Stream<String> lines = Files.lines(run.execution().stdout(), ISO_8859_1)) {
        lines
            .filter(line -> line.startsWith(Timed.PREFIX))
            .map(line -> line.split(" ", 3))
            .forEach(words -> totals.merge(words[2], Long.parseLong(words[1]) / 1e9, Double::sum));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      totals.forEach(
          (part, total) -> seconds.computeIfAbsent(part, none -> new ArrayList<>()).add(total));
    }
    Map<String, Double> medians = new LinkedHashMap<>();
    seconds.forEach((part, each) -> medians.put(part, median(each)));
    return medians;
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
