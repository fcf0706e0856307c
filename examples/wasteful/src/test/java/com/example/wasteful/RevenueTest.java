package com.example.wasteful;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class RevenueTest extends SparkTestBase {
  @Test
  void ranksShops() {
    Dataset<Row> revenue = Sales.revenueByShop(sales(500_000));

    assertEquals(0, revenue.orderBy("revenue").first().getLong(0));
    assertEquals(4, revenue.orderBy(revenue.col("revenue").desc()).first().getLong(0));
    assertEquals(5, revenue.collectAsList().size());
  }

  @Test
  void listsEveryShop() {
    Dataset<Row> revenue = Sales.revenueByShop(sales(20));
    revenue.show();

    assertEquals(5, revenue.collectAsList().size());
  }

  @Test
  void findsLargeSales() {
    Dataset<Row> large = Sales.large(sales(30));
    System.out.println("Large sales: " + large.count());

    assertEquals(3, large.collectAsList().size());
  }

  @Test
  void leavesOutShopsWithNoLargeSale() {
    Dataset<Row> large = Sales.large(sales(40)).persist();

    assertEquals(1, Sales.revenueByShop(large).collectAsList().size());
  }

  @Test
  void addsUpAcrossPartitions() {
    Dataset<Row> scattered = sales(10).repartition(200);

    assertEquals(5, Sales.revenueByShop(scattered).collectAsList().size());
  }

  @Test
  void hasOneRowForEachShop() {
    assertEquals(5, Sales.revenueByShop(sales(20_000_000)).count());
  }
}
