package com.example.orders;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class CleaningTest extends SparkTestBase {
  private static Dataset<Row> lines(String... lines) {
    return table(sources.orderLines().schema().toDDL(), lines);
  }

  private static Dataset<Row> accepted(String... lines) {
    return Cleaning.accepted(lines(lines)).select("order_id", "sku", "quantity");
  }

  @Test
  void normalizesSkus() {
    assertRows(accepted("1,7, tea-01 ,2,2024-01-05,placed,1"), "1,TEA-01,2");
  }

  @Test
  void keepsLatestRevision() {
    assertRows(
        accepted("1,7,TEA-01,5,2024-01-05,placed,2", "1,7,tea-01,2,2024-01-05,placed,1"),
        "1,TEA-01,5");
  }

  @Test
  void keepsEachProductOfAnOrder() {
    assertRows(
        accepted("1,7,TEA-01,2,2024-01-05,placed,1", "1,7,MUG-01,1,2024-01-05,placed,2"),
        "1,TEA-01,2",
        "1,MUG-01,1");
  }

  @Test
  void dropsLineWhoseLatestRevisionCancelsIt() {
    assertTrue(
        accepted("1,7,TEA-01,2,2024-01-05,placed,1", "1,7,TEA-01,2,2024-01-05,CANCELLED,2")
            .isEmpty());
  }

  @Test
  void ignoresInvalidRevision() {
    assertRows(
        accepted("1,7,TEA-01,2,2024-01-05,placed,1", "1,7,TEA-01,-2,2024-01-05,placed,2"),
        "1,TEA-01,2");
  }

  @Test
  void givesFirstProblemOfEachRejectedLine() {
    Dataset<Row> lines =
        lines(
            "1,,TEA-01,0,2024-01-05,placed,1",
            "2,7,TEA-01,1,soon,placed,1",
            "3,7,TEA-01,,2024-01-05,placed,1",
            "4,7,TEA-01,1,2024-01-05,,1",
            "5,7,TEA-01,1,2024-01-05,placed,1");

    assertRows(
        Cleaning.rejected(lines).select("order_id", "problem"),
        "1,no customer",
        "2,bad date",
        "3,bad quantity",
        "4,no status");
  }
}
