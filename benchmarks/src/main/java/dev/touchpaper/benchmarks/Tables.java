package dev.touchpaper.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.touchpaper.harness.SuiteRun;
import dev.touchpaper.verify.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One suite's results, as Markdown. */
record Tables(String suite, Map<Entrant, Series> results) {
  private static final String UNKNOWN = "-";

  String toMarkdown() {
    List<String> sections = new ArrayList<>(List.of("## " + suite, medians()));
    for (Entrant entrant : results.keySet()) {
      if (entrant.setup().isBaseline() && results.size() > 1) {
        ratiosAgainst(entrant).ifPresent(sections::add);
      }
    }
    results.forEach((entrant, series) ->
        differences(series)
            .filter(tests -> !tests.isEmpty())
            .map(tests ->
                "Verdicts under "
                    + entrant
                    + " that differ from stock's:\n\n- "
                    + String.join("\n- ", tests))
            .ifPresent(sections::add));
    return String.join("\n\n", sections) + "\n";
  }

  /** The seconds of each part, for a suite that times its parts. */
  Optional<String> partsToMarkdown() {
    Set<String> parts = results.values().iterator().next().parts().keySet();
    return Optional.of(parts)
        .filter(any -> !any.isEmpty())
        .map(names ->
            table(
                    names.stream(),
                    series ->
                        names.stream()
                            .map(name ->
                                String.format(Locale.ROOT, "%.2f s", series.parts().get(name))))
                + "\n");
  }

  private String medians() {
    return table(
        Stream.concat(
            eachMetric(Metric::toString),
            Stream.of("queries reused", "tests", "failed", "verdicts unlike stock's")),
        series ->
            Stream.concat(
                eachMetric(metric -> metric.format(series.median(metric))),
                Stream.of(
                    Reuse.in(series.runs().stream().map(SuiteRun::execution).toList()),
                    String.valueOf(series.first().verdicts().size()),
                    String.valueOf(series.first().count(Verdict.FAILED)),
                    differences(series)
                        .map(tests -> String.valueOf(tests.size()))
                        .orElse(UNKNOWN))));
  }

  private Optional<String> ratiosAgainst(Entrant entrant) {
    return finished(entrant)
        .map(baseline ->
            "Against %1$s (%1$s's figure divided by the set-up's, so more is better):\n\n"
                    .formatted(entrant)
                + table(
                    eachMetric(Metric::toString),
                    series ->
                        eachMetric(
                            metric -> ratio(baseline.median(metric), series.median(metric)))));
  }

  private Optional<List<String>> differences(Series series) {
    return finished(Entrant.of(Setup.STOCK))
        .filter(stock -> !series.timedOut())
        .map(series::differencesFrom);
  }

  private Optional<Series> finished(Entrant entrant) {
    return Optional.ofNullable(results.get(entrant)).filter(series -> !series.timedOut());
  }

  private String table(Stream<String> headings, Function<Series, Stream<String>> cells) {
    List<String> columns = headings.toList();
    List<String> lines = new ArrayList<>();
    lines.add(row("set-up", columns.stream()));
    lines.add(row("---", columns.stream().map(column -> "---:")));
    results.forEach((entrant, series) ->
        lines.add(
            row(
                entrant.toString(),
                series.timedOut()
                    ? Stream.iterate("timed out", previous -> UNKNOWN).limit(columns.size())
                    : cells.apply(series))));
    return String.join("\n", lines);
  }

  private static String row(String first, Stream<String> rest) {
    return rest.collect(joining(" | ", "| " + first + " | ", " |"));
  }

  private static Stream<String> eachMetric(Function<Metric, String> cell) {
    return Arrays.stream(Metric.values()).map(cell);
  }

  private static String ratio(double baseline, double measured) {
    return measured == 0 ? UNKNOWN : String.format(Locale.ROOT, "%.2fx", baseline / measured);
  }
}
