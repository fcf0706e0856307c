package dev.touchpaper.assertions;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.assertj.core.api.AbstractAssert;
import org.jspecify.annotations.Nullable;

/**
 * Assertions on a Dataset. Options come first, and hold for every assertion that follows them.
 *
 * <p>By default row order, nullability and metadata are ignored, while names, types, column order,
 * duplicates and values are exact.
 */
public final class DatasetAssert<T> extends AbstractAssert<DatasetAssert<T>, Dataset<T>> {
  private final Comparison comparison = new Comparison();

  DatasetAssert(@Nullable Dataset<T> actual) {
    super(actual, DatasetAssert.class);
  }

  /** Requires the rows to come in the expected order. */
  public DatasetAssert<T> withStrictRowOrder() {
    comparison.withStrictRowOrder();
    return this;
  }

  /** Requires the same nullability, at every depth. */
  public DatasetAssert<T> withStrictNullability() {
    comparison.withStrictNullability();
    return this;
  }

  /** Tells {@code -0.0} from {@code 0.0}, whatever the tolerance. */
  public DatasetAssert<T> withStrictZeros() {
    comparison.withStrictZeros();
    return this;
  }

  /** Pairs top-level columns by name instead of by position. */
  public DatasetAssert<T> ignoringColumnOrder() {
    comparison.ignoringColumnOrder();
    return this;
  }

  /** Drops top-level columns from whichever side has them, before rows are paired. */
  public DatasetAssert<T> ignoringColumns(String... names) {
    comparison.ignoringColumns(List.of(names));
    return this;
  }

  /** Names the columns that identify a row. They get no tolerance, and need not be unique. */
  public DatasetAssert<T> withKeyColumns(String... names) {
    comparison.withKeyColumns(List.of(names));
    return this;
  }

  /** Lets floats, doubles and decimals differ by this much, at any depth. */
  public DatasetAssert<T> withAbsoluteTolerance(double tolerance) {
    comparison.withAbsoluteTolerance(tolerance);
    return this;
  }

  /** Lets floats, doubles and decimals differ by this fraction of the larger, at any depth. */
  public DatasetAssert<T> withRelativeTolerance(double fraction) {
    comparison.withRelativeTolerance(fraction);
    return this;
  }

  /** Lets timestamps, with or without a zone, differ by this much, at any depth. */
  public DatasetAssert<T> withTimeTolerance(Duration tolerance) {
    comparison.withTimeTolerance(tolerance);
    return this;
  }

  /** Sets how many rows of each side may be collected before the comparison moves into Spark. */
  public DatasetAssert<T> withDriverRowLimit(int rows) {
    comparison.withDriverRowLimit(rows);
    return this;
  }

  /**
   * Verifies that both sides have the same schema and rows.
   *
   * @param expected a Dataset, a {@linkplain Table table} as text, or a List, Seq or RDD of
   *     elements
   */
  @Override
  public DatasetAssert<T> isEqualTo(Object expected) {
    isNotNull();
    return passUnless(difference(expected, Goal.EQUALITY));
  }

  /** Verifies that {@link #isEqualTo} would fail. */
  @Override
  public DatasetAssert<T> isNotEqualTo(Object other) {
    isNotNull();
    if (difference(other, Goal.EQUALITY).isEmpty()) {
      throw failure("Expected the Datasets to differ, but they are equal.");
    }
    return this;
  }

  /**
   * Verifies that each expected row is present, at least as often as it is expected.
   *
   * @param expected as for {@link #isEqualTo}
   */
  public DatasetAssert<T> containsRowsOf(Object expected) {
    isNotNull();
    return passUnless(difference(expected, Goal.CONTAINMENT));
  }

  /** Verifies the schema, without running a job. */
  public DatasetAssert<T> hasSchema(StructType expected) {
    isNotNull();
    return passUnless(comparison.schemaEquality(actual.schema(), expected));
  }

  /** Verifies the schema against DDL such as {@code "id long, tags array<string>"}. */
  public DatasetAssert<T> hasSchema(String ddl) {
    return hasSchema(Schemas.parse(ddl));
  }

  /** Verifies the number of rows, which Spark counts. */
  public DatasetAssert<T> hasRowCount(long expected) {
    isNotNull();
    long count = actual.count();
    if (count != expected) {
      throw failureWithActualExpected(
          count, expected, "Expected %s rows, but found %s.", expected, count);
    }
    return this;
  }

  /** Verifies that there are no rows, and shows the first ones if there are. */
  public DatasetAssert<T> isEmpty() {
    isNotNull();
    List<Row> first = StoredForm.take(actual.toDF(), FailureMessage.LISTED_ROWS);
    if (!first.isEmpty()) {
      throw failure("%s", FailureMessage.notEmpty(actual.schema(), first));
    }
    return this;
  }

  /** Verifies that there is a row. */
  public DatasetAssert<T> isNotEmpty() {
    isNotNull();
    if (actual.isEmpty()) {
      throw failure("Expected rows, but the Dataset is empty.");
    }
    return this;
  }

  private DatasetAssert<T> passUnless(Optional<Difference> difference) {
    if (difference.isPresent()) {
      Difference found = difference.get();
      throw failureWithActualExpected(found.actual(), found.expected(), "%s", found.message());
    }
    return this;
  }

  private Optional<Difference> difference(Object expected, Goal goal) {
    return new Expectation<>(actual, comparison, goal).differenceFrom(expected);
  }
}
