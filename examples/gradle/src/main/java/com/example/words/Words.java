package com.example.words;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** The code under test. */
public final class Words {
  private Words() {}

  public static Dataset<Row> count(Dataset<String> lines) {
    return lines.selectExpr("explode(split(lower(value), ' ')) AS word").groupBy("word").count();
  }
}
