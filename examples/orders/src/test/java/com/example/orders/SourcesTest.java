package com.example.orders;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class SourcesTest extends SparkTestBase {
  @Test
  void readsEveryOrderLine() {
    assertEquals(14, sources.orderLines().count());
  }

  @Test
  void readsUnparseableDateAsNull() {
    assertRows(sources.orderLines().filter("ordered_on IS NULL").select("order_id"), "1009");
  }

  @Test
  void readsPricesExactly() {
    assertRows(
        sources.products().groupBy("category").sum("unit_price"),
        "tea,10.50",
        "coffee,9.25",
        "kitchen,31.75");
  }

  @Test
  void flattensCustomersAddresses() {
    assertRows(
        sources.customers().select("customer_id", "country"), "1,GB", "2,US", "3,NL", "4,null");
  }
}
