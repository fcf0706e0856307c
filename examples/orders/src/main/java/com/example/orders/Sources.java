package com.example.orders;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.upper;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The shop's nightly export. A value that does not parse is read as null. */
record Sources(SparkSession spark, String folder) {

  Dataset<Row> orderLines() {
    return csv(
        "orders.csv",
        "order_id INT, customer_id INT, sku STRING, quantity INT, ordered_on DATE, status STRING, revision INT");
  }

  Dataset<Row> products() {
    return csv("products.csv", "sku STRING, category STRING, unit_price DECIMAL(10, 2)");
  }

  Dataset<Row> customers() {
    return spark
        .read()
        .schema("id INT, email STRING, address STRUCT<country: STRING>")
        .json(folder + "/customers.json")
        .select(
            col("id").as("customer_id"), col("email"), upper(col("address.country")).as("country"));
  }

  private Dataset<Row> csv(String file, String schema) {
    return spark.read().option("header", true).schema(schema).csv(folder + "/" + file);
  }
}
