package com.example.orders;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;

/** The nightly job. A second run replaces what the first one wrote. */
public final class OrdersJob {
  private OrdersJob() {}

  public static void main(String[] args) {
    if (args.length != 2) {
      System.err.println("Usage: OrdersJob INPUT_FOLDER OUTPUT_FOLDER");
      System.exit(2);
    }
    SparkSession spark = SparkSession.builder().appName("orders").getOrCreate();
    run(new Sources(spark, args[0]), args[1]);
    spark.stop();
  }

  static void run(Sources sources, String output) {
    Dataset<Row> lines = sources.orderLines();
    Dataset<Row> sales =
        Sales.withCustomers(
            Sales.priced(Cleaning.accepted(lines), sources.products()), sources.customers());
    write(Cleaning.rejected(lines), output + "/rejected");
    write(sales, output + "/sales", "month");

    // The reports read what was written, so that they always agree with it.
    Dataset<Row> written = sources.spark().read().parquet(output + "/sales");
    write(Reports.monthlyRevenue(written), output + "/monthly_revenue");
    write(Reports.bestSellers(written, 3), output + "/best_sellers");
    write(Reports.customerValues(written), output + "/customer_values");
  }

  private static void write(Dataset<?> table, String path, String... partitionColumns) {
    table.write().mode(SaveMode.Overwrite).partitionBy(partitionColumns).parquet(path);
  }
}
