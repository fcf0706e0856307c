package dev.touchpaper.benchmarks.suites.small;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.when;

import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JoinSuite extends SalesSuite {
  @Tag("sample")
  @ParameterizedTest
  @EnumSource
  void innerJoinsThenSums(Measure measure) {
    assertRows(
        totals(
            where(s -> MANAGERS.containsKey(s.region())),
            s -> MANAGERS.get(s.region()),
            measure::of),
        sales().join(managers(), "region").groupBy("manager").agg(sum(measure.column())));
  }

  @ParameterizedTest
  @EnumSource
  void leftJoinKeepsUnmatchedRows(Measure measure) {
    assertRows(
        each(Sale.ALL, s -> row(s.id(), MANAGERS.get(s.region()), measure.of(s))),
        sales()
            .join(managers(), "region", "left")
            .select(col("id"), col("manager"), measure.column()));
  }

  @ParameterizedTest
  @EnumSource
  void fullJoinKeepsBothSides(Measure measure) {
    assertRows(
        Stream.concat(
            each(Sale.ALL, s -> row(s.region(), MANAGERS.get(s.region()), measure.of(s))),
            Stream.of(row("centre", "Edsger", null))),
        sales()
            .join(managers(), "region", "full")
            .select(col("region"), col("manager"), when(col("id").isNotNull(), measure.column())));
  }

  @ParameterizedTest
  @EnumSource
  void antiJoinFindsUnmatchedRows(Measure measure) {
    assertRows(
        each(where(s -> !MANAGERS.containsKey(s.region())), s -> row(s.id(), measure.of(s))),
        sales().join(managers(), "region", "left_anti").select(col("id"), measure.column()));
  }

  @ParameterizedTest
  @EnumSource
  void selfJoinsOnInequality(Measure measure) {
    Dataset<Row> others =
        sales().select(col("region"), col("id").as("other"), measure.column().as("limit"));
    assertRows(
        Sale.ALL.stream()
            .flatMap(s ->
                sameRegion(s).stream()
                    .filter(other -> measure.of(s) < measure.of(other))
                    .map(other -> row(s.id(), other.id()))),
        sales()
            .join(others, "region")
            .filter(measure.column().lt(col("limit")))
            .select("id", "other"));
  }
}
