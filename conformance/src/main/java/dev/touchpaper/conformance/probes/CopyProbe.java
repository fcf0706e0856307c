package dev.touchpaper.conformance.probes;

import static org.apache.spark.sql.functions.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Observation;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;

/** Where a copy, or a remembered value, could differ from what Spark would have made. */
public class CopyProbe extends Probe {
  private static final String LEGACY_CASTS = "spark.sql.legacy.castComplexTypesToString.enabled";
  private static final AtomicInteger RESETS = new AtomicInteger();

  @Test
  void largeObservedMetricsArrive() throws Exception {
    Observation observation = new Observation("large");
    spark()
        .range(0, 20_000, 1, 2)
        .observe(
            observation,
            size(collect_list("id")).as("rows"),
            expr("percentile_approx(id, 0.5, 100000)").as("median"))
        .collectAsList();

    assertThat(observe(new TreeMap<>(observation.getAsJava())))
        .containsEntry("rows", 20_000)
        .containsEntry("median", 9_999L);
  }

  private static final class CountsResets extends LongAccumulator {
    private static final long serialVersionUID = 1;

    @Override
    public AccumulatorV2<Long, Long> copyAndReset() {
      RESETS.incrementAndGet();
      return new CountsResets();
    }
  }

  private record Step(int size) implements java.io.Serializable {}

  /** The record, which comes after the accumulator, is something that only Java serializes. */
  @Test
  void aUsersAccumulatorIsCopiedAsOften() {
    CountsResets total = new CountsResets();
    spark().sparkContext().register(total);
    Object[] captured = {total, new Step(2)};

    context()
        .parallelize(List.of(1, 2), 2)
        .foreach(x -> ((CountsResets) captured[0]).add(((Step) captured[1]).size()));

    assertThat(total.value()).isEqualTo(4);
    observe(RESETS.get());
  }

  @Test
  void aCapturedNanIsTheCanonicalOne() {
    double odd = Double.longBitsToDouble(0x7ff8000000000123L);
    float[] odder = {Float.intBitsToFloat(0x7fc00123)};
    JavaRDD<Integer> one = context().parallelize(List.of(1), 1);

    assertThat(one.map(x -> Double.doubleToRawLongBits(odd)).first())
        .isEqualTo(Double.doubleToRawLongBits(Double.NaN));
    assertThat(one.map(x -> Float.floatToRawIntBits(odder[0])).first())
        .isEqualTo(Float.floatToRawIntBits(Float.NaN));
  }

  private static JavaRDD<String> structsAsText(boolean legacy) {
    SparkSession session = spark().newSession();
    session.conf().set(LEGACY_CASTS, legacy);
    session.conf().set("spark.sql.codegen.wholeStage", false);
    SparkSession.setActiveSession(session);
    try {
      Dataset<Row> text = session.range(0, 3, 1, 3).selectExpr("cast(struct(id, id) as string)");
      return text.javaRDD().map(row -> row.getString(0));
    } finally {
      SparkSession.clearActiveSession();
    }
  }

  @Test
  void twoSessionsInOneStageKeepTheirOwnSettings() {
    assertThat(observe(structsAsText(true).union(structsAsText(false)).collect()))
        .containsExactly("[0, 0]", "[1, 1]", "[2, 2]", "{0, 0}", "{1, 1}", "{2, 2}");
  }
}
