package com.example.wasteful;

import static org.apache.spark.sql.functions.sum;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

final class Sales {
  private Sales() {}

  static Dataset<Row> revenueByShop(Dataset<Row> sales) {
    return sales.groupBy("shop").agg(sum("amount").as("revenue"));
  }

  static Dataset<Row> large(Dataset<Row> sales) {
    return sales.filter("amount >= 9");
  }
}
