package com.example.orders;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.countDistinct;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.rank;
import static org.apache.spark.sql.functions.sum;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;

/** Summaries of the sales. */
final class Reports {
  private static final BigDecimal GOLD_SPEND = new BigDecimal(50);

  private Reports() {}

  static Dataset<Row> monthlyRevenue(Dataset<Row> sales) {
    sales.createOrReplaceTempView("sales");
    return sales.sparkSession().sql(resource("/sql/monthly_revenue.sql"));
  }

  /** The products that earned most in each category. Products that tie share a rank. */
  static Dataset<Row> bestSellers(Dataset<Row> sales, int places) {
    return sales
        .groupBy("category", "sku")
        .agg(sum("amount").as("revenue"))
        .withColumn(
            "rank", rank().over(Window.partitionBy("category").orderBy(col("revenue").desc())))
        .filter(col("rank").leq(places));
  }

  static Dataset<CustomerValue> customerValues(Dataset<Row> sales) {
    Encoder<CustomerValue> encoder = Encoders.bean(CustomerValue.class);
    return sales
        .groupBy(col("customer_id").as("customerId"))
        .agg(countDistinct("order_id").as("orders"), sum("amount").as("spent"))
        .withColumn("tier", lit("standard"))
        .as(encoder)
        .map((MapFunction<CustomerValue, CustomerValue>) Reports::promote, encoder);
  }

  private static CustomerValue promote(CustomerValue customer) {
    if (customer.getSpent().compareTo(GOLD_SPEND) >= 0) {
      customer.setTier("gold");
    } else if (customer.getOrders() > 1) {
      customer.setTier("silver");
    }
    return customer;
  }

  private static String resource(String name) {
    try (InputStream in = Reports.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
