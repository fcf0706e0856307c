package com.example.wasteful;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

abstract class SparkTestBase {
  static SparkSession.Builder builder() {
    return SparkSession.builder().master("local[2]").config("spark.sql.shuffle.partitions", 2);
  }

  static SparkSession spark() {
    return builder().getOrCreate();
  }

  /** Sales in five shops, with amounts from 0 to 9. */
  static Dataset<Row> sales(int count) {
    return spark().range(count).selectExpr("id", "id % 5 AS shop", "id % 10 AS amount");
  }
}
