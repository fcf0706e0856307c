package dev.touchpaper.assertions;

import static dev.touchpaper.assertions.LocalSpark.SPARK;
import static dev.touchpaper.assertions.LocalSpark.table;
import static dev.touchpaper.assertions.LocalSpark.text;
import static dev.touchpaper.assertions.SparkAssertions.assertThatDataset;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import scala.Tuple2;

/** Neither side of a comparison is rounded, cut or cast into agreement. */
class ExpectedValuesTest {
  private static final Instant NOON = Instant.parse("2024-01-31T12:00:00Z");

  private static Row row(Object... values) {
    return RowFactory.create(values);
  }

  private static Dataset<Row> select(String columns) {
    return SPARK.sql("select " + columns + " from values (0)");
  }

  private static <T> JavaRDD<T> rdd(List<T> elements) {
    return JavaSparkContext.fromSparkContext(SPARK.sparkContext()).parallelize(elements, 1);
  }

  private static void verdict(boolean equal, DatasetAssert<?> check, Object expected) {
    if (equal) {
      check.isEqualTo(expected);
    } else {
      check.isNotEqualTo(expected);
      assertThatThrownBy(() -> check.containsRowsOf(expected)).isInstanceOf(AssertionError.class);
    }
  }

  static Stream<Arguments> values() {
    String money = "cast(1.01 as decimal(9,2))";
    return Stream.of(
        arguments(false, money, new BigDecimal("1.005")),
        arguments(true, money, new BigDecimal("1.0100")),
        arguments(false, "cast(null as decimal(2,0))", new BigDecimal("100")),
        arguments(false, "array(" + money + ")", List.of(new BigDecimal("1.005"))),
        arguments(false, "map(" + money + ", 1)", Map.of(new BigDecimal("1.005"), 1)),
        arguments(true, "10d", 10),
        arguments(true, "10L", 10),
        arguments(true, "array(1L)", new int[] {1}),
        arguments(false, "10", 10.5),
        arguments(false, "1", (1L << 32) + 1),
        arguments(false, "9007199254740992d", 9007199254740993L),
        arguments(true, "0.1f", 0.1),
        arguments(false, "0.1f", 0.10000000001),
        arguments(false, "'7'", 7),
        arguments(false, "'true'", true),
        arguments(false, "'?'", "\ud800"),
        arguments(false, "cast(x'ff' as string)", "\ufffd"),
        arguments(true, "date'1500-03-01'", Date.valueOf("1500-03-01")),
        arguments(true, "date'1582-10-10'", LocalDate.of(1582, 10, 10)),
        arguments(false, "date'2024-01-31'", LocalDateTime.of(2024, 1, 31, 9, 30)),
        arguments(
            false,
            "date'2024-01-31'",
            new Date(Timestamp.valueOf("2024-01-31 09:30:00").getTime())),
        arguments(true, "timestamp'2024-01-31 12:00:00'", Timestamp.from(NOON)),
        arguments(false, "timestamp'2024-01-31 12:00:00'", NOON.plusNanos(1)),
        arguments(false, "interval 1 day", Duration.ofHours(25)),
        arguments(false, "interval 1 month", Period.of(0, 1, 1)),
        arguments(true, "named_struct('a', 1L)", row(1)),
        arguments(false, "named_struct('a', 1)", row(1, 2)));
  }

  @ParameterizedTest
  @MethodSource("values")
  void aListedValueIsComparedAsWritten(boolean equal, String sql, Object value) {
    verdict(equal, assertThatDataset(select(sql + " as x")), List.of(row(new Object[] {value})));
  }

  @Test
  void aToleranceIsMeasuredFromTheValueAsWritten() {
    Dataset<Row> actual = select("cast(1.01 as decimal(9,2)) as x, 0.5f as y");
    List<Row> expected = List.of(row(new BigDecimal("1.005"), 0.50000000001));
    verdict(true, assertThatDataset(actual).withAbsoluteTolerance(0.006), expected);
    verdict(false, assertThatDataset(actual).withAbsoluteTolerance(0.004), expected);
  }

  @Test
  void aRowHasTheWidthAndTheNamesOfTheColumns() {
    assertThatThrownBy(() -> assertThatDataset(select("1 as n")).isEqualTo(List.of(row(1, 2))))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("row 1", "2 values", "[n]");
    Dataset<Row> actual = select("1 as low, 9 as high");
    verdict(false, assertThatDataset(actual), select("1 as high, 9 as low").collectAsList());
    List<Row> reordered = select("9 as high, 1 as low").collectAsList();
    verdict(false, assertThatDataset(actual), reordered);
    verdict(true, assertThatDataset(actual).ignoringColumnOrder(), reordered);
    List<Row> wider = select("1 as low, 5 as mid, 9 as high").collectAsList();
    verdict(true, assertThatDataset(actual).ignoringColumns("mid"), wider);
    verdict(
        false,
        assertThatDataset(select("named_struct('low', 1, 'high', 9) as s")),
        select("named_struct('high', 1, 'low', 9) as s").collectAsList());
  }

  @Test
  void aNullIsComparedWhereTheColumnAllowsNone() {
    Dataset<Row> actual = select("0 as id, 'a' as s");
    List<Row> expected = List.of(row(null, "a"));
    verdict(false, assertThatDataset(actual), expected);
    verdict(true, assertThatDataset(actual).ignoringColumns("id"), expected);
  }

  @Test
  void anRddAndALargeDatasetGetTheSameVerdicts() {
    Dataset<Row> actual = select("cast(1.01 as decimal(9,2)) as x");
    Row exact = row(new BigDecimal("1.01"));
    Row finer = row(new BigDecimal("1.005"));
    verdict(false, assertThatDataset(actual), rdd(List.of(finer)));
    DatasetAssert<Row> large = assertThatDataset(actual.union(actual)).withDriverRowLimit(1);
    verdict(false, large, List.of(finer));
    large.containsRowsOf(List.of(exact)).isEqualTo(rdd(List.of(exact, exact)));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> large.isEqualTo(rdd(List.of(exact, finer))))
        .withMessageContainingAll("1.005", "withDriverRowLimit");
  }

  @Test
  void anEncoderCutsNothingFromTypedElements() {
    Dataset<Instant> instants = SPARK.createDataset(List.of(NOON), Encoders.INSTANT());
    verdict(false, assertThatDataset(instants), List.of(NOON.plusNanos(1)));
    verdict(false, assertThatDataset(instants), rdd(List.of(NOON.plusNanos(1))));
    verdict(true, assertThatDataset(select("10d").as(Encoders.DOUBLE())), List.of(10));

    Dataset<Tuple2<String, Instant>> pairs =
        SPARK.createDataset(
            List.of(new Tuple2<>("a", NOON)),
            Encoders.tuple(Encoders.STRING(), Encoders.INSTANT()));
    verdict(false, assertThatDataset(pairs), List.of(new Tuple2<>("a", NOON.plusNanos(1))));

    Dataset<Visit> visits = SPARK.createDataset(List.of(visit(NOON)), Encoders.bean(Visit.class));
    List<Visit> later = List.of(visit(NOON.plusNanos(1)));
    verdict(true, assertThatDataset(visits), List.of(visit(NOON)));
    verdict(false, assertThatDataset(visits), later);
    verdict(true, assertThatDataset(visits).withTimeTolerance(Duration.ofMillis(1)), later);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
          date'1582-10-10'                    # date'1582-10-15'
          timestamp'1582-10-10 12:00:00'      # timestamp'1582-10-15 12:00:00'
          map(1, array(struct(date'1582-10-10' d))) # map(1, array(struct(date'1582-10-15' d)))
          map(cast(x'fe' as string), null)    # map(cast(x'ff' as string), null)
          cast(x'fe' as string)               # cast(x'ff' as string)
          """)
  void collectingLosesNothing(String left, String right) {
    differOnTheDriverAndInSpark(left, right);
  }

  @Test
  void aVariantKeepsTheTypesThatJsonLacks() {
    assumeTrue(LocalSpark.isAtLeast("4.0"));
    String date = "cast(date'2024-01-31' as variant)";
    String text = "cast('2024-01-31' as variant)";
    differOnTheDriverAndInSpark(date, text);
    String mixed = "cast(array(%s, cast(1 as variant)) as variant)";
    differOnTheDriverAndInSpark(mixed.formatted(date), mixed.formatted(text));
  }

  private static void differOnTheDriverAndInSpark(String leftSql, String rightSql) {
    Dataset<Row> left = select(leftSql + " as x");
    Dataset<Row> right = select(rightSql + " as x");
    assertThatDataset(left).isEqualTo(left).isNotEqualTo(right);
    assertThatDataset(left.union(left)).withDriverRowLimit(1).isNotEqualTo(left.union(right));
  }

  @ParameterizedTest
  @CsvSource({
    "float, 16777217",
    "double, 9007199254740993",
    "double, 1e-400",
    "timestamp, 2024-03-31 02:30",
    "varchar(2), abc"
  })
  void aTableRefusesWhatItsTypeWouldChange(String type, String cell) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Table.parse(text("x: " + type, cell), ZoneId.of("Europe/Paris")))
        .withMessageContaining(cell);
  }

  @Test
  void recordsAndRowsRefuseWhatSparkWouldChange() {
    record Event(Instant at) {}
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TestData.records(SPARK, new Event(NOON.plusNanos(1))))
        .withMessageContainingAll("'at'", "six digits");
    StructType schema = StructType.fromDDL("n int not null, x decimal(9,2)");
    for (Row row : List.of(row(1, new BigDecimal("1.005")), row(null, BigDecimal.ONE))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> TestData.rows(SPARK, new Table(schema, List.of(row))))
          .withMessageContaining("Row 1");
    }
  }

  @Test
  void charAndVarcharAreAccepted() {
    String ddl = "v varchar(5), c char(3), a array<varchar(2)>";
    String rows = text("v: varchar(5) | c: char(3) | a: array<varchar(2)>", "abc | x | [y]");
    SPARK.sql("create table declared (" + ddl + ") using parquet");
    try {
      table(rows).write().insertInto("declared");
      DatasetAssert<Row> check = assertThatDataset(SPARK.table("declared"));
      check.hasSchema(ddl).hasSchema("v string, c string, a array<string>").isEqualTo(rows);
      assertThatThrownBy(() -> check.hasSchema(ddl.replace('5', '6')))
          .hasMessageContaining("expected varchar(6) but was varchar(5)");
    } finally {
      SPARK.sql("drop table declared");
    }
  }

  @Test
  void theNearestRowIsTheNearestInValue() {
    assertThatThrownBy(() ->
            assertThatDataset(table(text("x: double", "0.0", "1.0", "null", "9.0")))
                .withAbsoluteTolerance(0.1)
                .isEqualTo(text("x: double", "1.5")))
        .hasMessageContaining("x: expected 1.5 but was 1.0");
    assertThatThrownBy(() -> assertThatDataset(SPARK.range(500)).containsRowsOf(List.of(500L)))
        .hasMessageContaining("id: expected 500 but was 499");
  }

  private static Visit visit(Instant at) {
    Visit visit = new Visit();
    visit.setAt(at);
    return visit;
  }

  public static final class Visit {
    private Instant at;

    public Instant getAt() {
      return at;
    }

    public void setAt(Instant at) {
      this.at = at;
    }
  }
}
