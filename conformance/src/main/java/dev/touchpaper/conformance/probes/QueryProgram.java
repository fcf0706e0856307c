package dev.touchpaper.conformance.probes;

import static org.apache.spark.sql.functions.lit;

import org.apache.spark.sql.SparkSession;

/** Prints its argument by a query that can be reused, and runs one that cannot. */
public final class QueryProgram {
  private QueryProgram() {}

  public static void main(String[] arguments) {
    SparkSession spark = SparkSession.builder().master("local[1]").getOrCreate();
    System.out.println(spark.range(1).select(lit(arguments[0])).head());
    spark.range(1).selectExpr("uuid()").collect();
    spark.stop();
  }
}
