package com.example.wasteful;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.io.TempDir;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ExportTest extends SparkTestBase {
  private Dataset<Row> exported;

  @BeforeEach
  void export(@TempDir Path folder) {
    String path = folder.resolve("sales").toString();
    sales(100).write().json(path);
    exported = spark().read().json(path);
  }

  @Test
  void hasEverySale() {
    assertEquals(100, exported.count());
  }

  @Test
  void hasLargeSales() {
    assertEquals(10, Sales.large(exported).count());
  }

  @Test
  void hasEveryShop() {
    assertEquals(5, Sales.revenueByShop(exported).count());
  }
}
