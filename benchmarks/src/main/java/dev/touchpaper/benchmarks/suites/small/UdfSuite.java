package dev.touchpaper.benchmarks.suites.small;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.udf;

import java.util.Objects;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class UdfSuite extends SalesSuite {
  private static long digitSum(long number) {
    return Long.toString(Math.abs(number)).chars().map(digit -> digit - '0').sum();
  }

  private final UserDefinedFunction digitSum =
      udf((UDF1<Long, Long>) UdfSuite::digitSum, DataTypes.LongType);

  @ParameterizedTest
  @EnumSource
  void mapsColumn(Measure measure) {
    UserDefinedFunction hex = udf((UDF1<Long, String>) Long::toHexString, DataTypes.StringType);
    assertRows(
        each(Sale.ALL, s -> row(s.id(), Long.toHexString(measure.of(s)))),
        sales().select(col("id"), hex.apply(measure.column())));
  }

  @Tag("sample")
  @ParameterizedTest
  @EnumSource
  void feedsAggregate(Measure measure) {
    assertRows(
        totals(Sale.ALL, Sale::product, s -> digitSum(measure.of(s))),
        sales().groupBy("product").agg(sum(digitSum.apply(measure.column()))));
  }

  @ParameterizedTest
  @EnumSource
  void filtersWithCapturedValue(Measure measure) {
    long threshold = measure.typical();
    UserDefinedFunction isHigh =
        udf((UDF1<Long, Boolean>) value -> value > threshold, DataTypes.BooleanType);
    assertRows(
        each(where(measure::isHigh), s -> row(s.region())).distinct(),
        sales().filter(isHigh.apply(measure.column())).select("region").distinct());
  }

  @ParameterizedTest
  @EnumSource
  void receivesNulls(Measure measure) {
    UserDefinedFunction less =
        udf(
            (UDF2<Long, Integer, Long>)
                (value, discount) -> discount == null ? value : value - discount,
            DataTypes.LongType);
    assertRows(
        each(
            Sale.ALL,
            s -> row(s.id(), measure.of(s) - Objects.requireNonNullElse(s.discount(), 0))),
        sales()
            .repartition(col("region"))
            .select(col("id"), less.apply(measure.column(), col("discount"))));
  }

  @ParameterizedTest
  @EnumSource
  void isCalledByName(Measure measure) {
    spark.udf().register("digit_sum", digitSum);
    assertRows(
        totals(Sale.ALL, s -> digitSum(measure.of(s)), s -> 1),
        sales().selectExpr("digit_sum(" + measure.sql() + ") AS digits").groupBy("digits").count());
  }
}
