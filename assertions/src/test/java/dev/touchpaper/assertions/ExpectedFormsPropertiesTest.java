package dev.touchpaper.assertions;

import static dev.touchpaper.assertions.LocalSpark.SPARK;
import static dev.touchpaper.assertions.SparkAssertions.assertThatDataset;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * However the expected rows are given, shuffling them is ignored and any changed cell is caught.
 */
class ExpectedFormsPropertiesTest {
  private static final Instant NOON = Instant.parse("2024-01-31T12:00:00Z");

  /** Two values that the type holds, and one that a conversion to it would turn into the first. */
  private record Column(String type, Object first, Object second, Object lookalike) {}

  private static final List<Column> COLUMNS =
      List.of(
          new Column(
              "decimal(38,18)",
              new BigDecimal("1.01"),
              new BigDecimal("1.02"),
              new BigDecimal("1.0100000000000000001")),
          new Column("float", 16777216f, 0.1f, 16777217),
          new Column("int", 1, 2, (1L << 32) + 1),
          new Column("string", "a\0b", "ab", "a\0\0b"),
          new Column(
              "date", LocalDate.of(1582, 10, 15), LocalDate.of(1582, 10, 10), "1582-10-15T09:30"),
          new Column("timestamp", NOON, NOON.plus(Duration.ofMillis(1)), NOON.plusNanos(1)));

  private static final String DDL = each((i, column) -> "c" + i + " " + column.type(), ",");
  private static final StructType SCHEMA = StructType.fromDDL(DDL);

  private record Cells(BigDecimal c0, Float c1, Integer c2, String c3, LocalDate c4, Instant c5) {}

  enum Form {
    LIST,
    NAMED_ROWS,
    RDD,
    TEXT,
    ROWS,
    RECORDS,
    CSV,
    JSON
  }

  @TempDir Path folder;
  private final Random random = new Random(20_240_131);

  @ParameterizedTest
  @EnumSource
  void anyChangedCellIsCaught(Form form) throws IOException {
    for (int column = 0; column < COLUMNS.size(); column++) {
      Column changing = COLUMNS.get(column);
      List<Object[]> rows = new ArrayList<>(Stream.generate(this::anyRow).limit(3).toList());
      Object[] changed = rows.get(0);
      changed[column] = changing.first();
      Dataset<Row> actual = SPARK.createDataFrame(plain(rows), SCHEMA);
      Collections.shuffle(rows, random);
      assertThatDataset(actual).isEqualTo(write(form, rows));

      for (Object other : new Object[] {changing.second(), changing.lookalike(), null}) {
        if (form == Form.RECORDS
            && other != null
            && !changing.first().getClass().isInstance(other)) {
          continue; // The compiler catches this one.
        }
        changed[column] = other;
        Throwable caught =
            catchThrowable(() -> assertThatDataset(actual).isEqualTo(write(form, rows)));
        boolean declaresTypes = form.compareTo(Form.TEXT) >= 0;
        assertThat(caught)
            .as("%s as %s", other, changing.type())
            .isInstanceOfAny(
                AssertionError.class,
                declaresTypes && changing.lookalike().equals(other)
                    ? IllegalArgumentException.class
                    : AssertionError.class);
      }
    }
  }

  private Object[] anyRow() {
    return COLUMNS.stream().map(c -> random.nextBoolean() ? c.first() : c.second()).toArray();
  }

  private Object write(Form form, List<Object[]> rows) throws IOException {
    return switch (form) {
      case LIST -> plain(rows);
      case NAMED_ROWS -> rows.stream().map(row -> new GenericRowWithSchema(row, SCHEMA)).toList();
      case RDD ->
          JavaSparkContext.fromSparkContext(SPARK.sparkContext()).parallelize(plain(rows), 1);
      case ROWS -> TestData.rows(SPARK, new Table(SCHEMA, plain(rows)));
      case RECORDS ->
          TestData.records(
              SPARK, Cells.class, rows.stream().map(ExpectedFormsPropertiesTest::cells).toList());
      case TEXT ->
          LocalSpark.text(
              each((i, column) -> "c" + i + ": " + column.type(), "|"),
              rows.stream().map(row -> each((i, c) -> "" + row[i], "|")).toArray(String[]::new));
      case CSV ->
          TestData.csv(
              SPARK,
              file(
                  Stream.concat(
                      Stream.of(each((i, c) -> "c" + i, ",")),
                      rows.stream().map(r -> each((i, c) -> r[i] == null ? "" : "" + r[i], ",")))),
              DDL);
      case JSON ->
          TestData.json(
              SPARK,
              file(
                  rows.stream()
                      .map(r -> "{" + each((i, c) -> "\"c" + i + "\":" + json(r[i]), ",") + "}")),
              DDL);
    };
  }

  private static List<Row> plain(List<Object[]> rows) {
    return rows.stream().map(row -> RowFactory.create(row.clone())).toList();
  }

  private static Cells cells(Object[] row) {
    return new Cells(
        (BigDecimal) row[0],
        (Float) row[1],
        (Integer) row[2],
        (String) row[3],
        (LocalDate) row[4],
        (Instant) row[5]);
  }

  private static String json(Object value) {
    return value == null || value instanceof Number ? "" + value : Text.quote(value.toString());
  }

  private Path file(Stream<String> lines) throws IOException {
    return Files.write(folder.resolve("expected"), lines.toList());
  }

  private static String each(BiFunction<Integer, Column, String> text, String separator) {
    return IntStream.range(0, COLUMNS.size())
        .mapToObj(i -> text.apply(i, COLUMNS.get(i)))
        .collect(joining(separator));
  }
}
