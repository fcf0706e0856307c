package dev.touchpaper.assertions;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.first;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.spark_partition_id;
import static org.apache.spark.sql.functions.sum;

import dev.touchpaper.assertions.Columns.Selection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/**
 * Compares Datasets that are too large to collect.
 *
 * <p>Spark sets aside every row that occurs equally often on both sides. What is left comes to the
 * driver in bounded batches, each holding whole keys, where {@link RowComparison} gives the verdict
 * as it does for small data. Only built-in expressions are used, so executors need none of these
 * classes, and Spark Connect can run it.
 */
final class LargeComparison {
  private static final String KEY = "key";
  private static final String IDENTITY = "identity";
  private static final String ROW = "row";
  private static final String ACTUAL = "actual";
  private static final String EXPECTED = "expected";
  private static final String DIFFERS = "differs";
  private static final String RANK = "rank";
  private static final String BATCH = "batch";

  private final RowComparison rows;
  private final int limit;
  private final boolean exact;
  private final StructType compared;

  /** Whether Spark can tell that two rows are equal, which for variants it cannot. */
  private final boolean canSettle;

  LargeComparison(RowComparison rows, int limit) {
    this.rows = rows;
    this.limit = limit;
    exact = rows.tolerance().equals(Tolerance.NONE);
    compared = rows.columns().actual().schema();
    canSettle = !Schemas.contains(compared, Spark4Types::isVariant);
  }

  /** Compares with rows on the driver, of which there are fewer than the actual ones. */
  Optional<Difference> compare(Dataset<Row> actual, Table expected) {
    Dataset<Row> inSpark;
    try {
      inSpark = TestData.rows(actual.sparkSession(), expected);
    } catch (IllegalArgumentException flaw) {
      if (!exact && rows.goal() == Goal.CONTAINMENT) {
        throw refusal(limit, flaw);
      }
      return Optional.of(
          new Difference("The Dataset cannot hold an expected row.\n" + flaw.getMessage(), "", ""));
    }
    return compare(actual, inSpark);
  }

  Optional<Difference> compare(Dataset<Row> actual, Dataset<Row> expected) {
    if (rows.strictOrder()) {
      throw refusal("row order can only be checked on the driver. Drop withStrictRowOrder()");
    }
    if (!exact && rows.keys().isEmpty()) {
      throw refusal("Spark needs keys to pair rows within a tolerance. Add withKeyColumns(...)");
    }
    Dataset<Row> unsettled = unsettled(actual, expected);
    Row total = unsettled.agg(sum(col(ACTUAL).plus(col(EXPECTED)))).first();
    if (total.isNullAt(0)) {
      return Optional.empty();
    }
    // Batches of half the limit on average leave room for uneven ones.
    int batches = Math.toIntExact(2 * total.getLong(0) / limit + 1);
    return firstDifference(
        capEachKey(unsettled)
            .repartition(batches, col(batchColumn()))
            .select(spark_partition_id().as(BATCH), col(ROW), col(ACTUAL), col(EXPECTED)));
  }

  /** A batch reaches the driver whole. Past this cap, its verdict or its refusal is certain. */
  private Dataset<Row> capEachKey(Dataset<Row> unsettled) {
    Column rank = functions.row_number().over(Window.partitionBy(batchColumn()).orderBy(ACTUAL));
    return unsettled.withColumn(RANK, rank).where(col(RANK).leq(4L * limit + 1));
  }

  private String batchColumn() {
    return rows.keys().isEmpty() ? IDENTITY : KEY;
  }

  /** Each distinct row that the driver has to see, with its count on either side. */
  private Dataset<Row> unsettled(Dataset<Row> actual, Dataset<Row> expected) {
    Dataset<Row> tagged =
        tag(actual, rows.columns().actual(), 1).union(tag(expected, rows.columns().expected(), 0));
    if (!canSettle) {
      return tagged;
    }
    Dataset<Row> counted =
        tagged
            .groupBy(col(KEY), col(IDENTITY))
            .agg(first(ROW).as(ROW), sum(ACTUAL).as(ACTUAL), sum(EXPECTED).as(EXPECTED));
    Column differs =
        rows.goal() == Goal.EQUALITY
            ? col(ACTUAL).notEqual(col(EXPECTED))
            : col(ACTUAL).lt(col(EXPECTED));
    if (!exact) {
      // An exact pair may have to be broken up, so a key with any difference is kept whole.
      return counted
          .withColumn(DIFFERS, max(differs).over(Window.partitionBy(col(KEY))))
          .where(col(DIFFERS));
    }
    return counted
        .where(differs)
        .select(
            col(KEY),
            col(IDENTITY),
            col(ROW),
            surplus(ACTUAL, EXPECTED),
            surplus(EXPECTED, ACTUAL));
  }

  private static Column surplus(String side, String other) {
    return functions.greatest(col(side).minus(col(other)), lit(0L)).as(side);
  }

  private Dataset<Row> tag(Dataset<Row> side, Selection selection, long isActual) {
    List<Column> cells = selection.positions().stream().map(i -> col(Positions.name(i))).toList();
    List<Column> identity = each(cells, new GroupingKeys(rows.strictZeros())::of);
    return Positions.rename(side)
        .select(
            Positions.tuple(rows.keys().stream().map(identity::get).toList()).as(KEY),
            Positions.tuple(identity).as(IDENTITY),
            Positions.tuple(each(cells, StoredForm::of)).as(ROW),
            lit(isActual).as(ACTUAL),
            lit(1 - isActual).as(EXPECTED));
  }

  private List<Column> each(List<Column> cells, BiFunction<Column, DataType, Column> function) {
    return IntStream.range(0, cells.size())
        .mapToObj(i -> function.apply(cells.get(i), compared.fields()[i].dataType()))
        .toList();
  }

  private Optional<Difference> firstDifference(Dataset<Row> batches) {
    List<Row> actual = new ArrayList<>();
    List<Row> expected = new ArrayList<>();
    int batch = 0;
    for (Iterator<Row> counted = batches.toLocalIterator(); counted.hasNext(); ) {
      Row next = counted.next();
      if (next.getInt(0) != batch) {
        Optional<Difference> difference = compareBatch(actual, expected);
        if (difference.isPresent()) {
          return difference;
        }
        actual.clear();
        expected.clear();
        batch = next.getInt(0);
      }
      Row row = StoredForm.restore(next.getStruct(1), compared);
      addCopies(actual, row, next.getLong(2));
      addCopies(expected, row, next.getLong(3));
    }
    return compareBatch(actual, expected);
  }

  private void addCopies(List<Row> batch, Row row, long copies) {
    long room = 2L * limit - batch.size();
    if (copies > room && !(exact && canSettle)) {
      throw refusal("too many rows share a key. Use key columns that tell rows apart");
    }
    // An exact batch holds only rows that differ, so any part of it gives the verdict.
    batch.addAll(Collections.nCopies((int) Math.min(copies, room), row));
  }

  private Optional<Difference> compareBatch(List<Row> actual, List<Row> expected) {
    Selection all = Selection.all(compared);
    String note = "\nCompared in Spark, up to the first batch that differs: there may be more.";
    return rows.compareSplit(rows.split(actual, all), rows.split(expected, all))
        .map(found -> new Difference(found.message() + note, found.expected(), found.actual()));
  }

  /** For an expected value that Spark would have to change in order to hold it. */
  static IllegalArgumentException refusal(int limit, IllegalArgumentException flaw) {
    return refusal(limit, flaw.getMessage() + " Change that expected value");
  }

  private IllegalArgumentException refusal(String reason) {
    return refusal(limit, reason);
  }

  private static IllegalArgumentException refusal(int limit, String reason) {
    return new IllegalArgumentException(
        "Cannot compare more than %s rows a side: %s, or raise withDriverRowLimit(...)."
            .formatted(limit, reason));
  }
}
