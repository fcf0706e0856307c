package com.example.orders;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class SalesTest extends SparkTestBase {
  private static Dataset<Row> priced(String... lines) {
    return Sales.priced(
        table("sku STRING, quantity INT, ordered_on DATE", lines), sources.products());
  }

  private static Dataset<Row> boughtBy(String... customerIds) {
    return Sales.withCustomers(table("customer_id INT", customerIds), sources.customers());
  }

  @Test
  void multipliesPriceByQuantity() {
    assertRows(
        priced("COF-01,3,2024-01-31").select("category", "amount", "month"),
        "coffee,27.75,2024-01");
  }

  @Test
  void discountsFromTenUnits() {
    assertRows(
        priced("TEA-02,9,2024-01-05", "TEA-02,10,2024-01-05", "MUG-01,11,2024-01-05")
            .select("quantity", "amount"),
        "9,54.00",
        "10,54.00",
        "11,76.73");
  }

  @Test
  void dropsUnlistedProducts() {
    assertRows(priced("GONE-9,1,2024-01-05", "POT-01,1,2024-01-05").select("sku"), "POT-01");
  }

  @Test
  void masksEmailAddresses() {
    assertRows(
        boughtBy("1", "2", "4").select("email"), "a***@example.com", "g***@example.org", "null");
  }

  @Test
  void keepsGuests() {
    assertRows(boughtBy("3", "99").select("customer_id", "country"), "3,NL", "99,unknown");
  }
}
