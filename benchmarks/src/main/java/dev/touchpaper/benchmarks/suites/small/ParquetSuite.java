package dev.touchpaper.benchmarks.suites.small;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.sum;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ParquetSuite extends SalesSuite {
  private String table;

  @BeforeEach
  void chooseFolder(@TempDir Path folder) {
    table = folder.resolve("sales").toString();
  }

  private Dataset<Row> roundTrip(Dataset<Row> rows, String... partitionColumns) {
    rows.write().mode(SaveMode.Append).partitionBy(partitionColumns).parquet(table);
    return spark.read().parquet(table);
  }

  @Tag("sample")
  @ParameterizedTest
  @EnumSource
  void readsBackWhatItWrote(Measure measure) {
    assertRows(
        each(Sale.ALL, s -> row(s.id(), s.region(), measure.of(s))),
        roundTrip(sales(), "region").select(col("id"), col("region"), measure.column()));
  }

  @ParameterizedTest
  @EnumSource
  void prunesPartitions(Measure measure) {
    assertRows(
        each(where(s -> s.product().equals("tea")), s -> row(s.id(), measure.of(s))),
        roundTrip(sales(), "product")
            .filter("product = 'tea'")
            .select(col("id"), measure.column()));
  }

  @ParameterizedTest
  @EnumSource
  void partitionsByDerivedColumn(Measure measure) {
    assertRows(
        totals(Sale.ALL, measure::isHigh, measure::of),
        roundTrip(sales().withColumn("high", measure.isHigh()), "high")
            .groupBy("high")
            .agg(sum(measure.column())));
  }

  @ParameterizedTest
  @EnumSource
  void appendsToTable(Measure measure) {
    sales().filter("id <= 10").write().partitionBy("region").parquet(table);
    assertRows(
        Stream.of(row(Sale.ALL.size(), measure.total(Sale.ALL))),
        roundTrip(sales().filter("id > 10"), "region").agg(count("id"), sum(measure.column())));
  }

  @ParameterizedTest
  @EnumSource
  void storesAggregate(Measure measure) {
    assertRows(
        totals(Sale.ALL, Sale::region, measure::of),
        roundTrip(sales(measure).groupBy("region").agg(sum("value").as("total")), "region")
            .select("region", "total"));
  }
}
