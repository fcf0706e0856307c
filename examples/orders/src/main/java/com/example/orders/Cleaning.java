package com.example.orders;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.lower;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.trim;
import static org.apache.spark.sql.functions.upper;
import static org.apache.spark.sql.functions.when;

import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;

/** Separates the order lines that count from those that are wrong, superseded or cancelled. */
final class Cleaning {
  private Cleaning() {}

  /** The latest revision of each valid line, unless that revision cancels it. */
  static Dataset<Row> accepted(Dataset<Row> lines) {
    WindowSpec newestFirst = Window.partitionBy("order_id", "sku").orderBy(col("revision").desc());
    return lines
        .filter(problem().isNull())
        .withColumn("sku", upper(trim(col("sku"))))
        .withColumn("age", row_number().over(newestFirst))
        .filter(col("age").equalTo(1).and(lower(col("status")).notEqual("cancelled")))
        .drop("age", "revision", "status");
  }

  /** The invalid lines, each with its first {@code problem}. */
  static Dataset<Row> rejected(Dataset<Row> lines) {
    return lines.withColumn("problem", problem()).filter(col("problem").isNotNull());
  }

  private static Column problem() {
    return when(col("customer_id").isNull(), "no customer")
        .when(col("ordered_on").isNull(), "bad date")
        .when(coalesce(col("quantity"), lit(0)).leq(0), "bad quantity")
        .when(col("status").isNull(), "no status");
  }
}
