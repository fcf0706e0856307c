package dev.touchpaper.assertions;

import static dev.touchpaper.assertions.LocalSpark.SPARK;
import static dev.touchpaper.assertions.LocalSpark.table;
import static dev.touchpaper.assertions.LocalSpark.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.time.Duration;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.SQLUserDefinedType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Verdicts. Each case is tried both ways round, and the exact ones in Spark as well. */
class EqualityTest {
  private static Comparison within(double tolerance) {
    return new Comparison().withAbsoluteTolerance(tolerance);
  }

  private static Dataset<Row> rows(String header, String rows) {
    return table(text(header, rows.split(";")));
  }

  private static void verdict(boolean equal, Comparison comparison, Dataset<?> a, Dataset<?> b) {
    assertThat(comparison.equality(a, b).isEmpty()).as("a against b").isEqualTo(equal);
    assertThat(comparison.equality(b, a).isEmpty()).as("b against a").isEqualTo(equal);
  }

  private static void exactVerdict(
      boolean equal, Comparison comparison, Dataset<?> a, Dataset<?> b) {
    verdict(equal, comparison, a, b);
    assertThat(
            comparison
                .withDriverRowLimit(1)
                .equality(a.toDF().union(a.toDF()), b.toDF().union(b.toDF()))
                .isEmpty())
        .as("in Spark")
        .isEqualTo(equal);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '\'',
      textBlock =
          """
          true  # x: array<double>           # [2.0, NaN]     # [2.0, NaN]
          false # x: array<double>           # [2.0, NaN]     # [NaN, 2.0]
          true  # x: binary                  # 0x0102         # 0x0102
          false # x: binary                  # 0x0102         # 0x0103
          false # n: int | color: string     # 5 | red        # 5 | blue
          true  # x: string                  # a; a; b        # b; a; a
          false # x: string                  # a; a; b        # a; b
          false # x: string                  # a; a; b        # a; b; b
          false # x: string                  # null           # "null"
          false # x: int | x: int            # 1 | 2          # 9 | 2
          true  # x: map<float,double>       # {-0.0: -0.0}   # {0.0: 0.0}
          true  # x: map<binary,int>         # {0x01: 1, 0x02: 2} # {0x02: 2, 0x01: 1}
          false # x: map<string,int>         # {a: 1, b: 2}   # {a: 2, b: 1}
          false # x: struct<a:int>           # {a: null}      # null
          false # x: struct<a:int,A:int>     # {a: 1, A: 2}   # {a: 1, A: 3}
          false # x: array<int>              # []             # null
          false # x: interval day to second  # P1D            # PT23H
          true  # x: interval year to month  # P1Y2M          # P14M
          false # x: interval                # 1 day          # 24 hours
          true  # `a.b`: void | a`b: date    # null | 2024-02-29 # null | 2024-02-29
          """)
  void exactly(boolean equal, String header, String left, String right) {
    exactVerdict(equal, new Comparison(), rows(header, left), rows(header, right));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          false # 1e300 # x: double                # NaN                  # 7.5
          false # 1e300 # x: double                # Infinity             # -Infinity
          false # 1e300 # x: double                # Infinity             # 7.5
          false # 1e300 # x: double                # null                 # 0
          true  # 0.05  # x: double                # NaN; Infinity        # Infinity; NaN
          true  # 0.05  # x: double | s: string    # 1.00 | b; 1.01 | a   # 1.01 | b; 1.00 | a
          true  # 0.15  # x: double                # 0.0; 0.1             # 0.1; 0.2
          true  # 0.1   # x: decimal(5,2)          # 1.00                 # 1.10
          false # 0.1   # x: decimal(5,2)          # 1.00                 # 1.11
          false # 5     # x: long                  # 1                    # 2
          true  # 0.05  # x: array<struct<m:map<string,float>>> # [{m: {a: 1, b: 2}}] # [{m: {b: 2.01, a: 1.01}}]
          false # 0.05  # x: map<double,double>    # {1.0: 1.0}           # {1.01: 1.0}
          false # 0.05  # x: array<array<double>>  # [[1], [2, 3]]        # [[1, 2], [3]]
          """)
  void withTolerance(boolean equal, double tolerance, String header, String left, String right) {
    verdict(equal, within(tolerance), rows(header, left), rows(header, right));
  }

  @Test
  void relativeToleranceScalesWithTheLargerValue() {
    Comparison onePercent = new Comparison().withRelativeTolerance(0.01);
    verdict(true, onePercent, rows("x: double", "991"), rows("x: double", "1000"));
    verdict(false, onePercent, rows("x: double", "0.98"), rows("x: double", "1"));
  }

  @Test
  void timeToleranceCoversBothKindsOfTimestamp() {
    String header = "a: timestamp | b: array<timestamp_ntz>";
    Dataset<Row> early = rows(header, "2024-01-01 00:00:00 | [2024-01-01 00:00:00]");
    Dataset<Row> late = rows(header, "2024-01-01 00:00:01 | [2024-01-01 00:00:02]");
    verdict(true, new Comparison().withTimeTolerance(Duration.ofSeconds(2)), early, late);
    verdict(false, new Comparison().withTimeTolerance(Duration.ofSeconds(1)), early, late);
  }

  @Test
  void strictZerosHoldsWithAndWithoutTolerance() {
    Dataset<Row> negative = rows("x: array<double>", "[-0.0]");
    Dataset<Row> positive = rows("x: array<double>", "[0.0]");
    exactVerdict(false, new Comparison().withStrictZeros(), negative, positive);
    verdict(false, within(1).withStrictZeros(), negative, positive);
  }

  @Test
  void anOptionRelaxesOneThingOnly() {
    verdict(false, within(1), rows("x: decimal(9,4)", "4"), rows("x: decimal(6,1)", "4"));
    verdict(false, new Comparison(), rows("x: int", "4"), rows("X: int", "4"));
    Dataset<Row> required = rows("x: struct<a:int not null>", "{a: 4}");
    Dataset<Row> optional = rows("x: struct<a:int> comment 'metadata'", "{a: 4}");
    exactVerdict(true, new Comparison(), required, optional);
    verdict(false, new Comparison().withStrictNullability(), required, optional);
  }

  @Test
  void columnsAreDroppedAndOrderedBeforeRowsArePaired() {
    Dataset<Row> left = rows("n: int | s: string | b: boolean", "1 | x | true; 2 | y | false");
    Dataset<Row> right = rows("b: boolean | n: int | s: string", "true | 2 | x; false | 1 | y");
    Comparison comparison = new Comparison().ignoringColumns(List.of("n"));
    verdict(false, comparison, left, right);
    exactVerdict(true, comparison.ignoringColumnOrder(), left, right);
  }

  @Test
  void keysGetNoTolerance() {
    Comparison keyed = within(0.5).withKeyColumns(List.of("k"));
    verdict(false, keyed, rows("k: double", "1.0"), rows("k: double", "1.1"));
  }

  @Test
  void variantsAndCollatedStringsCompareByContent() {
    assumeTrue(LocalSpark.isAtLeast("4.0"));
    Dataset<Row> variant = SPARK.sql("select parse_json('{\"b\": \"x|y\", \"a\": 1}') as v");
    exactVerdict(true, new Comparison(), variant, rows("v: variant", "{\"a\": 1, \"b\": \"x|y\"}"));
    exactVerdict(false, new Comparison(), rows("v: variant", "1"), rows("v: variant", "\"1\""));
    String caseless = "s: string collate utf8_lcase";
    exactVerdict(false, new Comparison(), rows(caseless, "a"), rows(caseless, "A"));
  }

  @Test
  void timesAndGeometriesCompareByContent() {
    assumeTrue(LocalSpark.isAtLeast("4.2"));
    SPARK.conf().set("spark.sql.timeType.enabled", true);
    exactVerdict(
        true, new Comparison(), SPARK.sql("select time'09:30' as t"), rows("t: time", "09:30"));
    String point = "select st_geomfromwkb(x'0101000000000000000000F03F00000000000000%s') as g";
    Dataset<Row> geometry = SPARK.sql(point.formatted("40"));
    exactVerdict(true, new Comparison(), geometry, SPARK.sql(point.formatted("40")));
    exactVerdict(false, new Comparison(), geometry, SPARK.sql(point.formatted("41")));
  }

  @Test
  void userDefinedTypesCompareAsTheyAreStored() {
    exactVerdict(true, new Comparison(), temperature(20), temperature(20));
    verdict(false, new Comparison(), temperature(20), temperature(20.5));
    verdict(true, within(1), temperature(20), temperature(20.5));
  }

  private static Dataset<Row> temperature(double degrees) {
    return SPARK.createDataFrame(
        List.of(RowFactory.create(new Celsius(degrees))),
        new StructType().add("t", new CelsiusType()));
  }

  /** Deliberately without equals. */
  @SQLUserDefinedType(udt = CelsiusType.class)
  public static final class Celsius {
    final double degrees;

    Celsius(double degrees) {
      this.degrees = degrees;
    }
  }

  public static final class CelsiusType extends UserDefinedType<Celsius> {
    @Override
    public DataType sqlType() {
      return new StructType().add("degrees", DataTypes.DoubleType);
    }

    @Override
    public Object serialize(Celsius value) {
      return new GenericInternalRow(new Object[] {value.degrees});
    }

    @Override
    public Celsius deserialize(Object stored) {
      return new Celsius(((InternalRow) stored).getDouble(0));
    }

    @Override
    public Class<Celsius> userClass() {
      return Celsius.class;
    }
  }
}
