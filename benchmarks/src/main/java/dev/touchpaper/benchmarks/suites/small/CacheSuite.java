package dev.touchpaper.benchmarks.suites.small;

import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.sum;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CacheSuite extends SalesSuite {
  @AfterEach
  void clearCache() {
    spark.catalog().clearCache();
  }

  @Tag("sample")
  @ParameterizedTest
  @EnumSource
  void servesTwoActions(Measure measure) {
    Dataset<Row> high = sales().filter(measure.isHigh()).cache();
    assertEquals(where(measure::isHigh).size(), high.count());
    assertRows(
        totals(where(measure::isHigh), Sale::region, measure::of),
        high.groupBy("region").agg(sum(measure.column())));
  }

  @ParameterizedTest
  @EnumSource
  void cachesAggregate(Measure measure) {
    Dataset<Row> totals = sales(measure).groupBy("product").agg(sum("value").as("total")).cache();
    assertRows(totals(Sale.ALL, Sale::product, measure::of), totals);
  }

  @ParameterizedTest
  @EnumSource
  void persistsSerialized(Measure measure) {
    Dataset<Row> sales = sales().persist(StorageLevel.MEMORY_AND_DISK_SER());
    assertRows(
        each(where(measure::isHigh), s -> row(s.id(), s.note())),
        sales.filter(measure.isHigh()).select("id", "note"));
    assertRows(Stream.of(row(measure.over(Sale.ALL).getMax())), sales.agg(max(measure.column())));
  }

  @ParameterizedTest
  @EnumSource
  void cachesView(Measure measure) {
    sales().createOrReplaceTempView("cached_sales");
    spark.catalog().cacheTable("cached_sales");
    assertTrue(spark.catalog().isCached("cached_sales"));
    assertRows(
        totals(Sale.ALL, s -> s.discount() == null, measure::of),
        spark.sql(
            "SELECT discount IS NULL, sum(" + measure.sql() + ") FROM cached_sales GROUP BY 1"));
  }

  @ParameterizedTest
  @EnumSource
  void recomputesAfterUnpersist(Measure measure) {
    Dataset<Row> sales = sales().cache();
    assertEquals(where(measure::isHigh).size(), sales.filter(measure.isHigh()).count());
    sales.unpersist(true);
    assertEquals(StorageLevel.NONE(), sales.storageLevel());
    assertRows(Stream.of(row(measure.total(Sale.ALL))), sales.agg(sum(measure.column())));
  }
}
