package dev.touchpaper.conformance.probes;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

/** A test with a UDF, for a debugger to stop in. */
final class DebuggedProbe {
  static long twice(long number) {
    return 2 * number;
  }

  @Test
  void doubles() {
    SparkSession spark = SparkSession.builder().master("local[1]").getOrCreate();
    spark.udf().register("twice", (UDF1<Long, Long>) DebuggedProbe::twice, DataTypes.LongType);

    assertThat(spark.range(21, 22).selectExpr("twice(id)").first().getLong(0)).isEqualTo(42);
  }
}
