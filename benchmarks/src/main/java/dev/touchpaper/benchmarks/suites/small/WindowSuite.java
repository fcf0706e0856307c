package dev.touchpaper.benchmarks.suites.small;

import static org.apache.spark.sql.functions.avg;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lag;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.rank;
import static org.apache.spark.sql.functions.sum;

import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WindowSuite extends SalesSuite {
  private final WindowSpec region = Window.partitionBy("region");

  @Tag("sample")
  @ParameterizedTest
  @EnumSource
  void ranksWithinRegion(Measure measure) {
    assertPerSale(
        s -> 1 + sameRegion(s).stream().filter(other -> measure.of(other) > measure.of(s)).count(),
        rank().over(region.orderBy(measure.column().desc())));
  }

  @ParameterizedTest
  @EnumSource
  void keepsRunningTotal(Measure measure) {
    assertPerSale(s -> measure.total(upTo(s)), sum(measure.column()).over(region.orderBy("day")));
  }

  @ParameterizedTest
  @EnumSource
  void readsPreviousRow(Measure measure) {
    assertPerSale(
        s -> upTo(s).size() == 1 ? -1 : measure.of(lastTwo(s).get(0)),
        lag(measure.column(), 1, -1L).over(region.orderBy("id")));
  }

  @ParameterizedTest
  @EnumSource
  void averagesSlidingFrame(Measure measure) {
    assertPerSale(
        s -> measure.over(lastTwo(s)).getAverage(),
        avg(measure.column()).over(region.orderBy("id").rowsBetween(-1, 0)));
  }

  @ParameterizedTest
  @EnumSource
  void comparesWithRegionsBest(Measure measure) {
    assertPerSale(
        s -> measure.over(sameRegion(s)).getMax() - measure.of(s),
        max(measure.column()).over(region).minus(measure.column()));
  }

  private void assertPerSale(Function<Sale, Object> expected, Column actual) {
    assertRows(
        each(Sale.ALL, s -> row(s.id(), expected.apply(s))), sales().select(col("id"), actual));
  }

  private static List<Sale> upTo(Sale sale) {
    return sameRegion(sale).stream().filter(other -> other.id() <= sale.id()).toList();
  }

  private static List<Sale> lastTwo(Sale sale) {
    List<Sale> soFar = upTo(sale);
    return soFar.subList(Math.max(0, soFar.size() - 2), soFar.size());
  }
}
