package com.example.orders;

import static java.util.stream.Collectors.toMap;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class ReportsTest extends SparkTestBase {
  private final Dataset<Row> sales =
      table(
          "order_id INT, customer_id INT, month STRING, category STRING, sku STRING, amount DECIMAL(12, 2)",
          "1,1,2024-01,tea,TEA-01,10.00",
          "1,1,2024-01,kitchen,POT-01,40.00",
          "2,2,2024-01,tea,TEA-02,12.00",
          "3,2,2024-02,tea,TEA-01,2.00",
          "4,3,2024-04,tea,TEA-03,5.50");

  @Test
  void totalsEachMonth() {
    assertRows(
        Reports.monthlyRevenue(sales).select("month", "orders", "revenue"),
        "2024-01,2,62.00",
        "2024-02,1,2.00",
        "2024-04,1,5.50");
  }

  @Test
  void comparesWithLastMonthThatHadSales() {
    assertRows(
        Reports.monthlyRevenue(sales).select("month", "change"),
        "2024-01,null",
        "2024-02,-60.00",
        "2024-04,3.50");
  }

  @Test
  void ranksProductsWithinCategory() {
    assertRows(Reports.bestSellers(sales, 3).filter("rank > 1"), "tea,TEA-03,5.50,3");
  }

  @Test
  void keepsProductsThatTieForLastPlace() {
    assertRows(Reports.bestSellers(sales, 1).select("sku"), "TEA-01", "TEA-02", "POT-01");
  }

  @Test
  void assignsTiers() {
    Map<Integer, String> tiers =
        Reports.customerValues(sales).collectAsList().stream()
            .collect(toMap(CustomerValue::getCustomerId, CustomerValue::getTier));

    assertEquals(Map.of(1, "gold", 2, "silver", 3, "standard"), tiers);
  }

  @Test
  void reportsNothingWithoutSales() {
    assertEquals(0, Reports.customerValues(sales.filter("amount > 1000")).count());
  }
}
