package dev.touchpaper.assertions;

import dev.touchpaper.assertions.Columns.Selection;
import dev.touchpaper.assertions.FailureMessage.Pair;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.spark.sql.Row;

/**
 * Compares rows on the driver, once their schemas are known to agree.
 *
 * @param keys positions among the compared columns
 */
record RowComparison(
    Columns columns,
    List<Integer> keys,
    Tolerance tolerance,
    boolean strictZeros,
    boolean strictOrder,
    Goal goal) {

  Optional<Difference> compare(List<Row> actualRows, List<Row> expectedRows) {
    return compareSplit(
        split(actualRows, columns.actual()), split(expectedRows, columns.expected()));
  }

  List<SplitRow> split(List<Row> rows, Selection selection) {
    Values values = new Values(strictZeros);
    return rows.stream()
        .map(row -> values.of(row, selection.positions(), selection.source()))
        .map(cells -> SplitRow.of(cells, keys, tolerance))
        .toList();
  }

  Optional<Difference> compareSplit(List<SplitRow> actual, List<SplitRow> expected) {
    int inOrder = countInOrder(actual, expected);
    if (inOrder == expected.size() && (goal == Goal.CONTAINMENT || inOrder == actual.size())) {
      return Optional.empty();
    }

    List<SplitRow> missing = new ArrayList<>();
    List<SplitRow> unexpected = new ArrayList<>();
    Map<Object, List<SplitRow>> candidates = groupBy(actual, SplitRow::exact);
    groupBy(expected, SplitRow::exact)
        .forEach((exact, wanted) -> {
          List<SplitRow> found = Objects.requireNonNullElse(candidates.remove(exact), List.of());
          Matching matching = new Matching(found, wanted, tolerance);
          matching.missing().forEach(missing::add);
          matching.unexpected().forEach(unexpected::add);
        });
    candidates.values().forEach(unexpected::addAll);

    FailureMessage report = new FailureMessage(columns.expected().names(), keys, tolerance, goal);
    if (!missing.isEmpty() || (goal == Goal.EQUALITY && !unexpected.isEmpty())) {
      return Optional.of(describe(report, missing, unexpected));
    }
    return strictOrder
        ? Optional.of(report.outOfOrder(inOrder, actual, expected))
        : Optional.empty();
  }

  /** How many expected rows come in order: at their own position, or for containment, after it. */
  private int countInOrder(List<SplitRow> actual, List<SplitRow> expected) {
    int count = 0;
    for (SplitRow row : actual) {
      if (count < expected.size() && row.matches(expected.get(count), tolerance)) {
        count++;
      } else if (goal == Goal.EQUALITY) {
        break;
      }
    }
    return count;
  }

  /** Reports a missing and an unexpected row that share a key as one changed row. */
  private Difference describe(
      FailureMessage report, List<SplitRow> missing, List<SplitRow> unexpected) {
    if (keys.isEmpty()) {
      return report.rows(List.of(), missing, unexpected);
    }
    Map<Object, List<SplitRow>> byKey = groupBy(unexpected, this::key);
    List<Pair> changed = new ArrayList<>();
    List<SplitRow> absent = new ArrayList<>();
    for (SplitRow wanted : missing) {
      List<SplitRow> sameKey = byKey.get(key(wanted));
      if (sameKey == null || sameKey.isEmpty()) {
        absent.add(wanted);
      } else {
        changed.add(new Pair(sameKey.remove(sameKey.size() - 1), wanted));
      }
    }
    return report.rows(changed, absent, byKey.values().stream().flatMap(List::stream).toList());
  }

  private Object key(SplitRow row) {
    return keys.stream().map(row.cells()::get).toList();
  }

  private static Map<Object, List<SplitRow>> groupBy(
      List<SplitRow> rows, Function<SplitRow, Object> part) {
    return rows.stream()
        .collect(
            Collectors.groupingBy(
                part, LinkedHashMap::new, Collectors.toCollection(ArrayList::new)));
  }
}
