package com.example.orders;

import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.date_format;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.functions.when;

import java.math.BigDecimal;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.types.DataTypes;

/** Turns accepted order lines into sales: priced, and with what analysts may know of the buyer. */
final class Sales {
  private static final int BULK_QUANTITY = 10;
  private static final BigDecimal BULK_RATE = new BigDecimal("0.90");

  private Sales() {}

  /** Adds each line's category, amount and month. Products that are no longer listed drop out. */
  static Dataset<Row> priced(Dataset<Row> lines, Dataset<Row> products) {
    Column rate = when(col("quantity").geq(BULK_QUANTITY), BULK_RATE).otherwise(1);
    return lines
        .join(broadcast(products), "sku")
        .withColumn(
            "amount",
            col("unit_price").multiply(col("quantity")).multiply(rate).cast("decimal(12, 2)"))
        .withColumn("month", date_format(col("ordered_on"), "yyyy-MM"));
  }

  /**
   * Adds the buyer's country and masked address. Guests have no customer record, but still count.
   */
  static Dataset<Row> withCustomers(Dataset<Row> lines, Dataset<Row> customers) {
    UserDefinedFunction mask = udf((UDF1<String, String>) Sales::maskEmail, DataTypes.StringType);
    return lines
        .join(customers, "customer_id", "left")
        .withColumn("email", mask.apply(col("email")))
        .withColumn("country", coalesce(col("country"), lit("unknown")));
  }

  private static String maskEmail(String email) {
    int at = email == null ? -1 : email.indexOf('@');
    return at < 1 ? null : email.charAt(0) + "***" + email.substring(at);
  }
}
