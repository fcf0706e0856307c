package dev.touchpaper.benchmarks.suites.small;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.explode;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.split;
import static org.apache.spark.sql.functions.substring;
import static org.apache.spark.sql.functions.when;

import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProjectionSuite extends SalesSuite {
  @Tag("sample")
  @ParameterizedTest
  @EnumSource
  void derivesColumn(Measure measure) {
    assertRows(
        each(Sale.ALL, s -> row(s.id(), measure.of(s))), sales(measure).select("id", "value"));
  }

  @ParameterizedTest
  @EnumSource
  void filtersOnDerivedColumn(Measure measure) {
    assertRows(
        each(where(measure::isHigh), s -> row(s.id(), s.product(), measure.of(s) * 2)),
        sales()
            .filter(measure.isHigh())
            .select(col("id"), col("product"), measure.column().multiply(2)));
  }

  @ParameterizedTest
  @EnumSource
  void labelsRows(Measure measure) {
    assertRows(
        each(Sale.ALL, s -> row(s.id(), measure.isHigh(s) ? "high" : "low")),
        sales().select(col("id"), when(measure.isHigh(), "high").otherwise("low")));
  }

  @ParameterizedTest
  @EnumSource
  void formatsText(Measure measure) {
    assertRows(
        each(Sale.ALL, s -> row(s.region().substring(0, 2) + ":" + measure.of(s))),
        sales(measure)
            .select(concat(substring(col("region"), 1, 2), lit(":"), col("value").cast("string"))));
  }

  @ParameterizedTest
  @EnumSource
  void explodesWords(Measure measure) {
    assertRows(
        Sale.ALL.stream()
            .flatMap(s -> Arrays.stream(s.note().split(" ")).map(word -> row(measure.of(s), word))),
        sales().select(measure.column(), explode(split(col("note"), " "))));
  }
}
