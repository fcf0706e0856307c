package dev.touchpaper.assertions;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** Words every failure, and keeps it within a terminal's width and a screen or two. */
final class FailureMessage {
  static final int LISTED_ROWS = 10;
  private static final int LISTED_CELLS = 5;
  private static final int WIDTH = 100;
  private static final int PATH_WIDTH = 200;
  private static final int DIFF_ROWS = 200;
  private static final int DIFF_WIDTH = 10_000;

  record Pair(SplitRow actual, SplitRow expected) {}

  private record Miss(Pair pair, long columns, double distance) {}

  private final List<String> names;
  private final List<Integer> keys;
  private final Tolerance tolerance;
  private final Goal goal;

  FailureMessage(List<String> names, List<Integer> keys, Tolerance tolerance, Goal goal) {
    this.names = names;
    this.keys = keys;
    this.tolerance = tolerance;
    this.goal = goal;
  }

  static Difference schemas(List<String> facts, List<String> actual, List<String> expected) {
    return new Difference(
        "The schemas differ:" + list(facts, LISTED_ROWS, fact -> line(1, fact)),
        String.join("\n", expected),
        String.join("\n", actual));
  }

  static Difference otherColumns(int number, Row expected, StructType actual) {
    String found = List.of(actual.fieldNames()).toString();
    String wanted =
        expected.schema() == null
            ? expected.size() + " values"
            : ListedRows.namesOf(expected).toString();
    return new Difference(
        "The columns differ:"
            + line(1, "expected row %s has %s".formatted(number, wanted))
            + line(1, "but the Dataset has " + found),
        wanted,
        found);
  }

  static String notEmpty(StructType schema, List<Row> rows) {
    List<String> names = List.of(schema.fieldNames());
    Values values = new Values(true);
    return "Expected no rows, but the Dataset starts with:"
        + list(rows, LISTED_ROWS, row -> line(1, Text.pairs(names, values.of(row, schema))));
  }

  Difference rows(List<Pair> changed, List<SplitRow> missing, List<SplitRow> unpaired) {
    List<SplitRow> unexpected = goal == Goal.EQUALITY ? unpaired : List.of();
    String message =
        (goal == Goal.EQUALITY ? "The rows differ." : "The Dataset lacks expected rows.")
            + section("Changed", changed, pair -> line(1, key(pair.expected())) + cells(pair, 2))
            + section("Missing", missing, row -> line(1, text(row)) + nearMiss(row, unpaired))
            + section("Unexpected", unexpected, row -> line(1, text(row)));
    return new Difference(
        message,
        diffText(Stream.concat(changed.stream().map(Pair::expected), missing.stream())),
        diffText(Stream.concat(changed.stream().map(Pair::actual), unexpected.stream())));
  }

  Difference outOfOrder(int position, List<SplitRow> actual, List<SplitRow> expected) {
    String message =
        "The rows are all there, but out of order from expected row %s on.".formatted(position + 1)
            + line(1, "expected " + text(expected.get(position)))
            + line(
                1,
                goal == Goal.EQUALITY
                    ? "but was  " + text(actual.get(position))
                    : "but it does not follow the row expected before it");
    return new Difference(
        message,
        diffText(expected.stream().skip(position)),
        diffText(actual.stream().skip(position)));
  }

  /** Without keys, points at the cells in which the most similar unpaired row differs. */
  private String nearMiss(SplitRow missing, List<SplitRow> unpaired) {
    if (!keys.isEmpty()) {
      return "";
    }
    return unpaired.stream()
        .map(row -> miss(new Pair(row, missing)))
        .min(Comparator.comparingLong(Miss::columns).thenComparingDouble(Miss::distance))
        .filter(miss -> miss.columns() < names.size() || names.size() == 1)
        .map(miss -> line(2, "the nearest actual row differs in") + cells(miss.pair(), 3))
        .orElse("");
  }

  private Miss miss(Pair pair) {
    List<List<CellChange>> changed = changes(pair).filter(changes -> !changes.isEmpty()).toList();
    return new Miss(
        pair,
        changed.size(),
        changed.stream().flatMap(List::stream).mapToDouble(CellChange::distance).sum());
  }

  private Stream<List<CellChange>> changes(Pair pair) {
    return IntStream.range(0, names.size())
        .mapToObj(column -> {
          List<CellChange> changes = new ArrayList<>();
          CellChange.find(
              names.get(column),
              pair.actual().cells().get(column),
              pair.expected().cells().get(column),
              tolerance,
              changes);
          return changes;
        });
  }

  private String cells(Pair pair, int depth) {
    return list(
        changes(pair).flatMap(List::stream).toList(),
        LISTED_CELLS,
        // The values are short already, and a long path must not push them off the line.
        change -> "\n" + "  ".repeat(depth) + Text.shorten(change.describe(), PATH_WIDTH));
  }

  private String key(SplitRow row) {
    return keys.stream()
        .map(key -> names.get(key) + ": " + Text.of(row.cells().get(key)))
        .collect(joining(", "));
  }

  private String text(SplitRow row) {
    return Text.pairs(names, row.cells());
  }

  private String diffText(Stream<SplitRow> rows) {
    return rows.limit(DIFF_ROWS)
        .map(row -> Text.shorten(text(row), DIFF_WIDTH))
        .collect(joining("\n"));
  }

  private static <T> String section(String title, List<T> items, Function<T, String> lines) {
    return items.isEmpty()
        ? ""
        : "\n%s (%s):".formatted(title, items.size()) + list(items, LISTED_ROWS, lines);
  }

  private static <T> String list(List<T> items, int cap, Function<T, String> lines) {
    return items.stream().limit(cap).map(lines).collect(joining())
        + (items.size() > cap ? line(1, "... and %s more".formatted(items.size() - cap)) : "");
  }

  private static String line(int depth, String text) {
    return "\n" + Text.shorten("  ".repeat(depth) + text, WIDTH);
  }
}
