package dev.touchpaper.benchmarks.suites.small;

import static org.apache.spark.sql.functions.col;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.api.java.function.MapGroupsFunction;
import org.apache.spark.api.java.function.ReduceFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import scala.Tuple2;

class TypedSuite extends SalesSuite {
  /** The repartition keeps the optimizer from working the measure out before the job starts. */
  private Dataset<Reading> readings(Measure measure) {
    return sales()
        .repartition(2)
        .select(col("region"), measure.column().as("value"))
        .as(Encoders.bean(Reading.class));
  }

  @Tag("sample")
  @ParameterizedTest
  @EnumSource
  void mapsBeansToText(Measure measure) {
    assertRows(
        each(Sale.ALL, s -> row(s.region() + "=" + measure.of(s))),
        readings(measure)
            .map(
                (MapFunction<Reading, String>) r -> r.getRegion() + "=" + r.getValue(),
                Encoders.STRING()));
  }

  @ParameterizedTest
  @EnumSource
  void mapsBeansToBeans(Measure measure) {
    MapFunction<Reading, Reading> negate =
        reading -> {
          reading.setValue(-reading.getValue());
          return reading;
        };
    assertRows(
        each(Sale.ALL, s -> row(s.region(), -measure.of(s))),
        readings(measure).map(negate, Encoders.bean(Reading.class)));
  }

  @ParameterizedTest
  @EnumSource
  void filtersAndFlatMaps(Measure measure) {
    long threshold = measure.typical();
    assertRows(
        where(measure::isHigh).stream()
            .flatMap(s -> Stream.of(row(measure.of(s)), row(measure.of(s) + 1))),
        readings(measure)
            .filter((FilterFunction<Reading>) r -> r.getValue() > threshold)
            .flatMap(
                (FlatMapFunction<Reading, Long>)
                    r -> List.of(r.getValue(), r.getValue() + 1).iterator(),
                Encoders.LONG()));
  }

  @ParameterizedTest
  @EnumSource
  void mapsGroups(Measure measure) {
    MapGroupsFunction<String, Reading, Tuple2<String, Long>> total =
        (region, readings) -> {
          long sum = 0;
          while (readings.hasNext()) {
            sum += readings.next().getValue();
          }
          return new Tuple2<>(region, sum);
        };
    assertRows(
        totals(Sale.ALL, Sale::region, measure::of),
        readings(measure)
            .groupByKey((MapFunction<Reading, String>) Reading::getRegion, Encoders.STRING())
            .mapGroups(total, Encoders.tuple(Encoders.STRING(), Encoders.LONG())));
  }

  @ParameterizedTest
  @EnumSource
  void mapsAndReduces(Measure measure) {
    long largest =
        readings(measure)
            .map((MapFunction<Reading, Long>) Reading::getValue, Encoders.LONG())
            .reduce((ReduceFunction<Long>) Math::max);
    assertEquals(measure.over(Sale.ALL).getMax(), largest);
  }
}
