package dev.touchpaper.benchmarks.suites.small;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SubquerySuite extends SalesSuite {
  /** Runs a query in which {@code $value} stands for the measure. */
  private Dataset<Row> query(Measure measure, String sql) {
    sales().createOrReplaceTempView("sales");
    managers().createOrReplaceTempView("managers");
    return spark.sql(sql.replace("$value", measure.sql()));
  }

  @Tag("sample")
  @ParameterizedTest
  @EnumSource
  void comparesWithScalar(Measure measure) {
    assertRows(
        each(where(s -> measure.of(s) > measure.over(Sale.ALL).getAverage()), s -> row(s.id())),
        query(measure, "SELECT id FROM sales WHERE $value > (SELECT avg($value) FROM sales)"));
  }

  @ParameterizedTest
  @EnumSource
  void comparesWithCorrelatedScalar(Measure measure) {
    assertRows(
        each(
            where(s -> measure.of(s) == measure.over(sameRegion(s)).getMax()),
            s -> row(s.id(), s.region())),
        query(
            measure,
            """
            SELECT id, region FROM sales s
            WHERE $value = (SELECT max($value) FROM sales WHERE region = s.region)
            """));
  }

  @ParameterizedTest
  @EnumSource
  void filtersWithIn(Measure measure) {
    assertRows(
        totals(where(s -> "Ada".equals(MANAGERS.get(s.region()))), Sale::product, measure::of),
        query(
            measure,
            """
            SELECT product, sum($value) FROM sales
            WHERE region IN (SELECT region FROM managers WHERE manager = 'Ada')
            GROUP BY product
            """));
  }

  @ParameterizedTest
  @EnumSource
  void filtersWithNotExists(Measure measure) {
    assertRows(
        eachGroup(
            where(s -> !MANAGERS.containsKey(s.region())),
            Sale::region,
            (region, group) -> row(region, measure.over(group).getMin())),
        query(
            measure,
            """
            SELECT region, min($value) FROM sales s
            WHERE NOT EXISTS (SELECT 1 FROM managers m WHERE m.region = s.region)
            GROUP BY region
            """));
  }

  @ParameterizedTest
  @EnumSource
  void reusesCommonTableExpression(Measure measure) {
    List<Row> totals = totals(Sale.ALL, Sale::product, measure::of).toList();
    long least = totals.stream().mapToLong(total -> total.getLong(1)).min().orElseThrow();
    assertRows(
        totals.stream().map(total -> row(total.get(0), total.getLong(1) - least)),
        query(
            measure,
            """
            WITH totals AS (SELECT product, sum($value) AS total FROM sales GROUP BY product)
            SELECT product, total - (SELECT min(total) FROM totals) FROM totals
            """));
  }
}
