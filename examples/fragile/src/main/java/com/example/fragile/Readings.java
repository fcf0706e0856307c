package com.example.fragile;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.collect_list;
import static org.apache.spark.sql.functions.first;
import static org.apache.spark.sql.functions.min_by;
import static org.apache.spark.sql.functions.udf;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.api.java.function.ForeachFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;

/** Queries on sensors' readings (sensor, minute, degrees). All but the last two are wrong. */
final class Readings {
  static final AtomicInteger ALERTS_SENT = new AtomicInteger();

  private Readings() {}

  /** {@code first} takes whichever row comes first. */
  static Dataset<Row> opening(Dataset<Row> readings) {
    return readings.groupBy("sensor").agg(first("degrees"));
  }

  /** {@code dropDuplicates} keeps any row. */
  static Dataset<Row> earliest(Dataset<Row> readings) {
    return readings.dropDuplicates("sensor");
  }

  /** The shuffle of {@code groupBy} does not keep the order of {@code orderBy}. */
  static Dataset<Row> latest(Dataset<Row> readings) {
    return readings.orderBy(col("minute").desc()).groupBy("sensor").agg(first("degrees"));
  }

  /** {@code collect_list} has no order. */
  static Dataset<Row> history(Dataset<Row> readings) {
    return readings.groupBy("sensor").agg(collect_list("degrees").cast("string"));
  }

  /** A limit with no order takes any rows. */
  static Dataset<Row> firstTwo(Dataset<Row> readings) {
    return readings.limit(2);
  }

  /** The function captures an {@code Optional}, which cannot be sent to a task. */
  static Dataset<Row> labelled(Dataset<Row> readings, Optional<String> unit) {
    UDF1<Integer, String> label = degrees -> degrees + unit.orElse("");
    return readings.select(udf(label, DataTypes.StringType).apply(col("degrees")));
  }

  /** Only a broadcast join happens to keep the order of the readings. */
  static Dataset<Row> rooms(Dataset<Row> readings, Dataset<Row> sensors) {
    return readings.join(sensors, "sensor").select("room");
  }

  /** A task that runs again sends its alerts again. */
  static void alertAbove(Dataset<Row> readings, int degrees) {
    readings
        .filter(col("degrees").gt(degrees))
        .foreach((ForeachFunction<Row>) reading -> ALERTS_SENT.incrementAndGet());
  }

  static Dataset<Row> openingByMinute(Dataset<Row> readings) {
    return readings.groupBy("sensor").agg(min_by(col("degrees"), col("minute")));
  }

  static Dataset<Row> firstTwoByMinute(Dataset<Row> readings) {
    return readings.orderBy("minute").limit(2);
  }
}
