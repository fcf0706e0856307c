package com.example.shop;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

final class ShopFixtures {
  private ShopFixtures() {}

  static Dataset<Row> orders(SparkSession spark) {
    return spark
        .range(50_000)
        .selectExpr("id", "concat('c', id % 100) as customer", "2d as amount");
  }
}
