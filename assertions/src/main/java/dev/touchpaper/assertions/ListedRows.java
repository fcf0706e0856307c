package dev.touchpaper.assertions;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Lines up rows that bring no types of their own with the compared columns of a Dataset. A row that
 * has names is held to them, and any other needs a value for each of the Dataset's columns.
 */
final class ListedRows {
  private final Columns.Selection compared;
  private final List<String> names;
  private final StructType schema;
  private final Set<String> ignored;
  private final boolean anyColumnOrder;

  ListedRows(Columns.Selection compared, Set<String> ignored, boolean anyColumnOrder) {
    this.compared = compared;
    this.ignored = ignored;
    this.anyColumnOrder = anyColumnOrder;
    names = compared.names();
    schema = compared.schema().asNullable();
  }

  static List<String> namesOf(Row row) {
    return row.schema() == null ? List.of() : List.of(row.schema().fieldNames());
  }

  /** Describes the first row that has other columns. */
  Optional<Difference> difference(List<Row> rows) {
    return IntStream.range(0, rows.size())
        .filter(i -> positionsIn(rows.get(i)).isEmpty())
        .mapToObj(i -> FailureMessage.otherColumns(i + 1, rows.get(i), compared.source()))
        .findFirst();
  }

  /** The compared cells of rows that have no {@link #difference}. */
  Table toTable(List<Row> rows) {
    Coercion coercion = new Coercion(false);
    List<Row> converted = new ArrayList<>();
    for (Row row : rows) {
      List<@Nullable Object> cells = positionsIn(row).orElseThrow().stream().map(row::get).toList();
      converted.add(coercion.row(converted.size() + 1, cells, schema));
    }
    return new Table(schema, converted);
  }

  private Optional<List<Integer>> positionsIn(Row row) {
    if (row.schema() == null) {
      return Optional.of(compared.positions())
          .filter(all -> row.size() == compared.source().size());
    }
    List<String> given = namesOf(row);
    List<Integer> kept =
        IntStream.range(0, given.size())
            .filter(i -> !ignored.contains(given.get(i)))
            .boxed()
            .collect(Collectors.toCollection(ArrayList::new));
    if (kept.size() != names.size() || row.size() != given.size()) {
      return Optional.empty();
    }
    List<Integer> positions = new ArrayList<>();
    for (String name : names) {
      int next = 0;
      while (anyColumnOrder && next < kept.size() - 1 && !given.get(kept.get(next)).equals(name)) {
        next++;
      }
      if (!given.get(kept.get(next)).equals(name)) {
        return Optional.empty();
      }
      positions.add(kept.remove(/* index */ next));
    }
    return Optional.of(positions);
  }
}
