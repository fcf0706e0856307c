package com.example.orders;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrdersJobTest extends SparkTestBase {
  @TempDir static Path output;

  @BeforeAll
  static void runJob() {
    OrdersJob.run(sources, output.toString());
  }

  private static Dataset<Row> written(String table) {
    return spark.read().parquet(output.resolve(table).toString());
  }

  @Test
  void partitionsSalesByMonth() {
    assertRows(
        written("sales/month=2024-02").select("order_id", "country"), "1005,US", "1006,unknown");
  }

  @Test
  void setsBadLinesAside() {
    assertRows(written("rejected").select("order_id"), "1008", "1009", "1010");
  }

  @Test
  void writesReports() {
    assertRows(
        written("monthly_revenue").select("month", "revenue"),
        "2024-01,114.75",
        "2024-02,33.50",
        "2024-03,6.00");
    assertRows(
        written("best_sellers").filter("rank = 1").select("sku"), "TEA-02", "COF-01", "POT-01");
    assertRows(written("customer_values").filter("tier = 'gold'").select("customerId"), "3");
  }

  @Test
  void replacesOutputOnSecondRun() {
    runJob();

    assertEquals(7, written("sales").count());
  }
}
