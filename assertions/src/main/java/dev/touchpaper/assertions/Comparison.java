package dev.touchpaper.assertions;

import dev.touchpaper.assertions.Columns.Selection;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A set of options, and the comparisons that run under them. It returns differences instead of
 * throwing them, and also takes plain rows, for adapters to other test frameworks and languages.
 * Tests use {@link DatasetAssert}, which describes each option.
 */
public final class Comparison {
  private static final int DRIVER_ROWS = 200_000;
  private static final int DRIVER_CELLS = 4_000_000;

  private final Set<String> ignored = new LinkedHashSet<>();
  private final Set<String> keys = new LinkedHashSet<>();
  private Tolerance tolerance = Tolerance.NONE;
  private boolean strictRowOrder;
  private boolean strictNullability;
  private boolean strictZeros;
  private boolean anyColumnOrder;
  private @Nullable Integer driverRowLimit;

  public Comparison withStrictRowOrder() {
    strictRowOrder = true;
    return this;
  }

  public Comparison withStrictNullability() {
    strictNullability = true;
    return this;
  }

  public Comparison withStrictZeros() {
    strictZeros = true;
    return this;
  }

  public Comparison ignoringColumnOrder() {
    anyColumnOrder = true;
    return this;
  }

  public Comparison ignoringColumns(List<String> names) {
    ignored.addAll(names);
    return this;
  }

  public Comparison withKeyColumns(List<String> names) {
    keys.addAll(names);
    return this;
  }

  public Comparison withAbsoluteTolerance(double absolute) {
    tolerance = new Tolerance(absolute, tolerance.relative(), tolerance.time());
    return this;
  }

  public Comparison withRelativeTolerance(double relative) {
    tolerance = new Tolerance(tolerance.absolute(), relative, tolerance.time());
    return this;
  }

  public Comparison withTimeTolerance(Duration time) {
    tolerance = new Tolerance(tolerance.absolute(), tolerance.relative(), time);
    return this;
  }

  public Comparison withDriverRowLimit(int rows) {
    if (rows < 1 || rows == Integer.MAX_VALUE) {
      throw new IllegalArgumentException("The driver row limit is out of range: " + rows);
    }
    driverRowLimit = rows;
    return this;
  }

  /** Compares two schemas. */
  public Optional<Difference> schemaEquality(StructType actual, StructType expected) {
    return columns(actual, expected).difference(strictNullability);
  }

  /** Compares two Datasets, collecting each once if it is within the driver row limit. */
  public Optional<Difference> equality(Dataset<?> actual, Dataset<?> expected) {
    return compare(actual.toDF(), expected.toDF(), Goal.EQUALITY);
  }

  /** Compares rows that are already on the driver. */
  public Optional<Difference> equality(Table actual, Table expected) {
    return compare(actual, expected, Goal.EQUALITY);
  }

  /** Looks for the rows of {@code expected} among those of {@code actual}. */
  public Optional<Difference> containment(Dataset<?> actual, Dataset<?> expected) {
    return compare(actual.toDF(), expected.toDF(), Goal.CONTAINMENT);
  }

  /** Looks for rows among others that are already on the driver. */
  public Optional<Difference> containment(Table actual, Table expected) {
    return compare(actual, expected, Goal.CONTAINMENT);
  }

  private Optional<Difference> compare(Table actual, Table expected, Goal goal) {
    Columns columns = columns(actual.schema(), expected.schema());
    return columns
        .difference(strictNullability)
        .or(() -> rows(columns, goal).compare(actual.rows(), expected.rows()));
  }

  Optional<Difference> compare(Dataset<Row> actual, Dataset<Row> expected, Goal goal) {
    Columns columns = columns(actual.schema(), expected.schema());
    return columns
        .difference(strictNullability)
        .or(() -> compareRows(actual, expected, rows(columns, goal)));
  }

  Optional<Difference> compare(Dataset<Row> actual, Table expected, Goal goal) {
    Columns columns = columns(actual.schema(), expected.schema());
    return columns
        .difference(strictNullability)
        .or(() -> compareRows(actual, expected, rows(columns, goal)));
  }

  /** Compares with rows that have no schema but the actual one. */
  Optional<Difference> compare(Dataset<Row> actual, List<Row> expected, Goal goal) {
    StructType schema = actual.schema();
    Set<String> ignoredHere = new LinkedHashSet<>(ignored);
    ignoredHere.removeIf(name ->
        !List.of(schema.fieldNames()).contains(name)
            && expected.stream().anyMatch(row -> ListedRows.namesOf(row).contains(name)));
    Selection compared = Columns.pair(schema, schema, ignoredHere, false).actual();
    ListedRows listed = new ListedRows(compared, ignored, anyColumnOrder);
    RowComparison rows = rows(new Columns(compared, Selection.all(compared.schema())), goal);
    return listed
        .difference(expected)
        .or(() -> compareRows(actual, listed.toTable(expected), rows));
  }

  private Optional<Difference> compareRows(
      Dataset<Row> actual, Table expected, RowComparison rows) {
    // The driver holds that many already.
    int limit = Math.max(driverRowLimit(actual.schema()), expected.rows().size());
    List<Row> actualRows = StoredForm.take(actual, limit + 1);
    return actualRows.size() <= limit
        ? rows.compare(actualRows, expected.rows())
        : new LargeComparison(rows, limit).compare(actual, expected);
  }

  private Optional<Difference> compareRows(
      Dataset<Row> actual, Dataset<Row> expected, RowComparison rows) {
    int limit = Math.min(driverRowLimit(actual.schema()), driverRowLimit(expected.schema()));
    List<Row> actualRows = StoredForm.take(actual, limit + 1);
    if (actualRows.size() <= limit) {
      List<Row> expectedRows = StoredForm.take(expected, limit + 1);
      if (expectedRows.size() <= limit) {
        return rows.compare(actualRows, expectedRows);
      }
    }
    return new LargeComparison(rows, limit).compare(actual, expected);
  }

  int driverRowLimit(StructType schema) {
    return driverRowLimit != null
        ? driverRowLimit
        : Math.min(DRIVER_ROWS, DRIVER_CELLS / Math.max(1, schema.size()));
  }

  private Columns columns(StructType actual, StructType expected) {
    return Columns.pair(actual, expected, ignored, anyColumnOrder);
  }

  private RowComparison rows(Columns columns, Goal goal) {
    return new RowComparison(
        columns, columns.positionsOf(keys), tolerance, strictZeros, strictRowOrder, goal);
  }
}
