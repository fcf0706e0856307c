package com.example.wasteful;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

class TimeZoneTest extends SparkTestBase {
  private static int hourOfEpochIn(String zone) {
    spark().stop();
    SparkSession session = builder().config("spark.sql.session.timeZone", zone).getOrCreate();
    return session.sql("SELECT hour(timestamp_seconds(0))").first().getInt(0);
  }

  @Test
  void tokyoIsAhead() {
    assertEquals(9, hourOfEpochIn("Asia/Tokyo"));
  }

  @Test
  void limaIsBehind() {
    assertEquals(19, hourOfEpochIn("America/Lima"));
  }
}
