package dev.touchpaper.benchmarks.suites.small;

import static org.apache.spark.sql.functions.avg;
import static org.apache.spark.sql.functions.countDistinct;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.pmod;
import static org.apache.spark.sql.functions.sum;

import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AggregateSuite extends SalesSuite {
  @Tag("sample")
  @ParameterizedTest
  @EnumSource
  void sumsByRegion(Measure measure) {
    assertRows(
        totals(Sale.ALL, Sale::region, measure::of),
        sales().groupBy("region").agg(sum(measure.column())));
  }

  @ParameterizedTest
  @EnumSource
  void findsRangeByProduct(Measure measure) {
    assertRows(
        eachGroup(
            Sale.ALL,
            Sale::product,
            (product, group) ->
                row(product, measure.over(group).getMin(), measure.over(group).getMax())),
        sales(measure).groupBy("product").agg(min("value"), max("value")));
  }

  @ParameterizedTest
  @EnumSource
  void averagesWholeTable(Measure measure) {
    assertRows(
        Stream.of(
            row(
                measure.over(Sale.ALL).getAverage(),
                Sale.ALL.stream().mapToDouble(Sale::price).sum())),
        sales(measure).agg(avg("value"), sum("price")));
  }

  @ParameterizedTest
  @EnumSource
  void countsDistinctValues(Measure measure) {
    assertRows(
        eachGroup(
            Sale.ALL,
            Sale::region,
            (region, group) -> row(region, group.stream().map(measure::of).distinct().count())),
        sales(measure).groupBy("region").agg(countDistinct("value")));
  }

  @ParameterizedTest
  @EnumSource
  void groupsByExpression(Measure measure) {
    assertRows(
        eachGroup(
            Sale.ALL,
            s -> Math.floorMod(measure.of(s), 3),
            (bucket, group) -> row(bucket, group.size())),
        sales().groupBy(pmod(measure.column(), lit(3))).count());
  }
}
