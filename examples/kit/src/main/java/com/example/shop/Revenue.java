package com.example.shop;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.sum;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/** The code under test. */
public final class Revenue {
  private Revenue() {}

  public static Dataset<Row> byCustomer(Dataset<Row> orders) {
    return orders.groupBy("customer").agg(sum("amount").as("total"));
  }

  public static Dataset<Row> withTax(Dataset<Row> orders) {
    UDF1<Double, Double> tax = amount -> amount * 1.1;
    return orders.withColumn(
        "amount", functions.udf(tax, DataTypes.DoubleType).apply(col("amount")));
  }

  /** A whole job, which finds its own session. */
  public static void run(String input, String output) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    byCustomer(withTax(spark.read().parquet(input))).write().parquet(output);
  }
}
