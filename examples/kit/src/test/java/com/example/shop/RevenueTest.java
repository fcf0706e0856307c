package com.example.shop;

import static dev.touchpaper.assertions.SparkAssertions.assertThatDataset;
import static dev.touchpaper.assertions.TestData.records;
import static dev.touchpaper.assertions.TestData.table;

import dev.touchpaper.assertions.TestData;
import dev.touchpaper.junit.Fixture;
import dev.touchpaper.junit.FixturesFrom;
import dev.touchpaper.junit.SparkSettings;
import dev.touchpaper.junit.SparkTest;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@SparkTest
@FixturesFrom(ShopFixtures.class)
class RevenueTest {
  @Test
  void sumsByCustomer(SparkSession spark) {
    Dataset<Row> orders =
        table(
            spark,
            """
            | customer: string | amount: double |
            | Ada              | 10             |
            | Ada              | 2.5            |
            | Grace            | null           |
            """);

    assertThatDataset(Revenue.byCustomer(orders))
        .isEqualTo(
            """
            | customer: string | total: double |
            | Ada              | 12.5          |
            | Grace            | null          |
            """);
  }

  record Order(long id, String customer, double amount) {}

  @Test
  void addsTax(SparkSession spark) {
    Dataset<Row> orders = records(spark, new Order(1, "Ada", 100), new Order(2, "Grace", 3));

    assertThatDataset(Revenue.withTax(orders))
        .ignoringColumns("customer")
        .withKeyColumns("id")
        .withAbsoluteTolerance(0.001)
        .isEqualTo(
            """
            | id: long | amount: double |
            | 1        | 110            |
            | 2        | 3.3            |
            """);
  }

  @Test
  @SparkSettings("spark.sql.ansi.enabled=true")
  void hasARowForEachCustomer(@Fixture("orders") Dataset<Row> orders) {
    assertThatDataset(Revenue.byCustomer(orders)).hasRowCount(100);
  }

  @Test
  void bothExportsAgree(SparkSession spark) {
    String schema = "id long not null, customer string, amount decimal(9,2), day date";
    Dataset<Row> csv = TestData.csv(spark, Path.of("src/test/resources/orders.csv"), schema);
    Dataset<Row> json = TestData.json(spark, Path.of("src/test/resources/orders.json"), schema);

    assertThatDataset(csv).hasRowCount(3).isEqualTo(json);
  }
}
