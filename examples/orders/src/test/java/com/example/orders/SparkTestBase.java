package com.example.orders;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

abstract class SparkTestBase {
  static final SparkSession spark = SparkSession.builder().master("local[*]").getOrCreate();
  static final Sources sources = new Sources(spark, "src/test/resources/input");

  /** Builds a table from lines of CSV. */
  static Dataset<Row> table(String schema, String... lines) {
    return spark.read().schema(schema).csv(spark.createDataset(List.of(lines), Encoders.STRING()));
  }

  /** Compares rows, as lines of CSV, in any order. */
  static void assertRows(Dataset<Row> actual, String... expected) {
    assertEquals(
        Stream.of(expected).sorted().toList(),
        actual.collectAsList().stream().map(row -> row.mkString(",")).sorted().toList());
  }
}
