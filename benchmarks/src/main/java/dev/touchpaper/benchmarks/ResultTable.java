package dev.touchpaper.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.touchpaper.verify.Verdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A race's results, as Markdown. Verdicts are compared with the first contender's. */
record ResultTable(String title, Map<Contender, Series> results) {
  private static final String UNKNOWN = "-";
  private static final int MOST_LISTED = 20;

  String toMarkdown() {
    Map<String, Function<Series, String>> columns = columns();
    StringBuilder text = new StringBuilder(row(title, columns.keySet().stream()));
    text.append(row("---", columns.keySet().stream().map(heading -> "---:")));
    results.forEach((contender, series) ->
        text.append(
            row(
                contender.name(),
                series.timedOut()
                    ? Stream.iterate("timed out", previous -> UNKNOWN).limit(columns.size())
                    : columns.values().stream().map(cell -> cell.apply(series)))));
    results.forEach((contender, series) ->
        differences(series)
            .filter(tests -> !tests.isEmpty())
            .ifPresent(tests ->
                text.append("\nVerdicts under " + contender.name() + " that differ:\n\n- ")
                    .append(tests.stream().limit(MOST_LISTED).collect(joining("\n- ")))
                    .append(tests.size() > MOST_LISTED ? "\n- and others\n" : "\n")));
    return text.toString();
  }

  private Map<String, Function<Series, String>> columns() {
    Map<String, Function<Series, String>> columns = new LinkedHashMap<>();
    for (Metric metric : Metric.values()) {
      columns.put(metric.toString(), series -> metric.format(series.median(metric)));
    }
    results.forEach((contender, baseline) -> {
      if ((contender.isBaseline() || baseline.equals(first())) && !baseline.timedOut()) {
        columns.put("against " + contender.name(), series -> speedUp(baseline, series));
      }
    });
    columns.put("queries reused", series -> Reuse.in(series.executions()));
    columns.put("passed", series -> String.valueOf(series.first().count(Verdict.PASSED)));
    columns.put("failed", series -> String.valueOf(series.first().count(Verdict.FAILED)));
    columns.put(
        "verdicts that differ",
        series -> differences(series).map(tests -> String.valueOf(tests.size())).orElse(UNKNOWN));
    for (String part : first().parts().keySet()) {
      columns.put(part, series -> String.format(Locale.ROOT, "%.2f s", series.parts().get(part)));
    }
    return columns;
  }

  private Series first() {
    return results.values().iterator().next();
  }

  private Optional<List<String>> differences(Series series) {
    return first().timedOut() || series.timedOut()
        ? Optional.empty()
        : Optional.of(series.differencesFrom(first()));
  }

  private static String speedUp(Series baseline, Series series) {
    return String.format(
        Locale.ROOT, "%.2fx", baseline.median(Metric.WALL) / series.median(Metric.WALL));
  }

  private static String row(String first, Stream<String> rest) {
    return rest.collect(joining(" | ", "| " + first + " | ", " |\n"));
  }
}
