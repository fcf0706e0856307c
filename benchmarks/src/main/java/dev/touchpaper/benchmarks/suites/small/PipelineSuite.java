package dev.touchpaper.benchmarks.suites.small;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static org.apache.spark.sql.functions.avg;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.month;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.sum;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PipelineSuite extends SalesSuite {
  @Tag("sample")
  @ParameterizedTest
  @EnumSource
  void filtersAggregatesAndJoins(Measure measure) {
    assertRows(
        eachGroup(
            where(s -> s.quantity() > 2),
            Sale::region,
            (region, group) ->
                row(region, MANAGERS.getOrDefault(region, "vacant"), measure.total(group))),
        sales(measure)
            .filter("quantity > 2")
            .groupBy("region")
            .agg(sum("value").as("total"))
            .join(managers(), "region", "left")
            .na()
            .fill("vacant")
            .select("region", "manager", "total")
            .orderBy("total"));
  }

  @ParameterizedTest
  @EnumSource
  void picksBestSaleThenTotals(Measure measure) {
    Column position =
        row_number().over(Window.partitionBy("product").orderBy(col("value").desc(), col("id")));
    List<Sale> best =
        Sale.ALL.stream().collect(groupingBy(Sale::product)).values().stream()
            .map(group ->
                Collections.max(group, comparingLong(measure::of).thenComparingLong(s -> -s.id())))
            .toList();
    assertRows(
        totals(best, Sale::region, measure::of),
        sales(measure)
            .withColumn("position", position)
            .filter("position = 1")
            .groupBy("region")
            .sum("value"));
  }

  @ParameterizedTest
  @EnumSource
  void unionsDeduplicatesAndCounts(Measure measure) {
    Dataset<Row> sales = sales(measure);
    assertRows(
        totals(where(s -> measure.isHigh(s) || s.discount() == null), Sale::product, measure::of),
        sales
            .filter(measure.isHigh())
            .union(sales.filter("discount IS NULL"))
            .distinct()
            .groupBy("product")
            .sum("value"));
  }

  @ParameterizedTest
  @EnumSource
  void joinsTotalsBackToRows(Measure measure) {
    Dataset<Row> sales = sales(measure);
    Dataset<Row> means = sales.groupBy("region").agg(avg("value").as("mean"));
    assertRows(
        totals(
            where(s -> measure.of(s) > measure.over(sameRegion(s)).getAverage()),
            Sale::product,
            Sale::quantity),
        sales.join(means, "region").filter("value > mean").groupBy("product").sum("quantity"));
  }

  @ParameterizedTest
  @EnumSource
  void rollsUpTwiceAndTakesTop(Measure measure) {
    Stream<Row> peaks =
        eachGroup(
            Sale.ALL,
            Sale::region,
            (region, group) ->
                row(
                    region,
                    Collections.max(
                        group.stream()
                            .collect(groupingBy(s -> s.day().getMonth(), summingLong(measure::of)))
                            .values())));
    assertRows(
        peaks
            .sorted(
                comparingLong((Row peak) -> -peak.getLong(1))
                    .thenComparing(peak -> peak.getString(0)))
            .limit(2),
        sales(measure)
            .groupBy(col("region"), month(col("day")))
            .agg(sum("value").as("monthly"))
            .groupBy("region")
            .agg(max("monthly").as("peak"))
            .orderBy(col("peak").desc(), col("region"))
            .limit(2));
  }
}
