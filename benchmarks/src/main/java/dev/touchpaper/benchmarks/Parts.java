package dev.touchpaper.benchmarks;

import dev.touchpaper.benchmarks.suites.Timed;
import dev.touchpaper.harness.Execution;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The times that a suite prints for its own parts. */
final class Parts {
  private Parts() {}

  /** The median seconds of each part, in the order that they ran. */
  static Map<String, Double> of(List<Execution> runs) {
    Map<String, List<Double>> seconds = new LinkedHashMap<>();
    for (Execution run : runs) {
      totals(run)
          .forEach(
              (part, total) -> seconds.computeIfAbsent(part, none -> new ArrayList<>()).add(total));
    }
    Map<String, Double> medians = new LinkedHashMap<>();
    seconds.forEach((part, each) -> medians.put(part, Series.median(each)));
    return medians;
  }

  private static Map<String, Double> totals(Execution run) {
    Map<String, Double> totals = new LinkedHashMap<>();
    try (Stream<String> lines = Files.lines(run.stdout(), StandardCharsets.ISO_8859_1)) {
      lines
          .filter(line -> line.startsWith(Timed.PREFIX))
          .map(line -> line.split(" ", 3))
          .forEach(words -> totals.merge(words[2], Long.parseLong(words[1]) / 1e9, Double::sum));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return totals;
  }
}
