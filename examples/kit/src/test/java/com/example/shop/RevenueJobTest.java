package com.example.shop;

import static dev.touchpaper.assertions.SparkAssertions.assertThatDataset;

import dev.touchpaper.junit.Fixture;
import dev.touchpaper.junit.FixturesFrom;
import dev.touchpaper.junit.Scratch;
import dev.touchpaper.junit.SparkEndToEndTest;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

@SparkEndToEndTest
@FixturesFrom(ShopFixtures.class)
class RevenueJobTest {
  @Test
  void writesTotals(SparkSession spark, Scratch scratch, @Fixture("orders") Dataset<Row> orders) {
    orders.write().parquet(scratch.path("orders"));

    Revenue.run(scratch.path("orders"), scratch.path("totals"));

    assertThatDataset(spark.read().parquet(scratch.path("totals")))
        .hasRowCount(100)
        .withRelativeTolerance(1e-9)
        .containsRowsOf(
            """
            | customer: string | total: double |
            | c7               | 1100          |
            """);
  }
}
