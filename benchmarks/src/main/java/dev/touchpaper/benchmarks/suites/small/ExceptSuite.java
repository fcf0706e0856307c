package dev.touchpaper.benchmarks.suites.small;

import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExceptSuite extends SalesSuite {
  @Tag("sample")
  @ParameterizedTest
  @EnumSource
  void removesMatchingRows(Measure measure) {
    Dataset<Row> all = sales(measure).select("id", "value");
    assertRows(
        each(where(s -> !measure.isHigh(s)), s -> row(s.id(), measure.of(s))),
        all.except(sales(measure).filter(measure.isHigh()).select("id", "value")));
  }

  @ParameterizedTest
  @EnumSource
  void findsValuesUniqueToRegion(Measure measure) {
    Set<Long> north =
        where(s -> s.region().equals("north")).stream().map(measure::of).collect(toSet());
    assertRows(
        Sale.ALL.stream()
            .map(measure::of)
            .distinct()
            .filter(value -> !north.contains(value))
            .map(value -> row(value)),
        sales()
            .select(measure.column())
            .except(sales().filter("region = 'north'").select(measure.column())));
  }

  @ParameterizedTest
  @EnumSource
  void exceptAllKeepsDuplicates(Measure measure) {
    Dataset<Row> sales = sales(measure);
    assertRows(
        each(where(s -> s.id() > 5), s -> row(s.region(), measure.of(s))),
        sales
            .select("region", "value")
            .exceptAll(sales.filter("id <= 5").select("region", "value")));
  }

  /** The way that many suites compare two DataFrames. */
  @ParameterizedTest
  @EnumSource
  void findsNoDifferenceInEitherDirection(Measure measure) {
    Dataset<Row> actual = sales(measure).select("product", "value");
    Dataset<Row> expected =
        spark.createDataFrame(
            each(Sale.ALL, s -> row(s.product(), measure.of(s))).toList(), actual.schema());
    assertEquals(0, actual.except(expected).count());
    assertEquals(0, expected.except(actual).count());
  }

  @ParameterizedTest
  @EnumSource
  void findsChangedTotals(Measure measure) {
    Dataset<Row> before = sales(measure).filter("id > 2").groupBy("region").sum("value");
    Dataset<Row> after = sales(measure).groupBy("region").sum("value");
    Set<Row> unchanged = totals(where(s -> s.id() > 2), Sale::region, measure::of).collect(toSet());
    assertRows(
        totals(Sale.ALL, Sale::region, measure::of).filter(total -> !unchanged.contains(total)),
        after.except(before));
  }
}
