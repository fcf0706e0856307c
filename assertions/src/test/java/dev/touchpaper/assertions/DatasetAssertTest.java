package dev.touchpaper.assertions;

import static dev.touchpaper.assertions.LocalSpark.SPARK;
import static dev.touchpaper.assertions.LocalSpark.table;
import static dev.touchpaper.assertions.LocalSpark.text;
import static dev.touchpaper.assertions.SparkAssertions.assertThatDataset;
import static dev.touchpaper.assertions.SparkAssertions.assertThatRdd;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import org.opentest4j.AssertionFailedError;

/** The fluent API, and what its failures say. */
class DatasetAssertTest {
  private static final String NUMBERS = text("n: int", "1", "2", "3");

  @Test
  void keyedFailureSeparatesChangedMissingAndUnexpectedRows() {
    String header = "id: int | order: struct<lines:array<map<string,double>>>";
    Dataset<Row> actual = table(text(header, "1 | {lines: [{tea: 2.5}]}", "3 | null"));
    String expected = text(header, "1 | {lines: [{tea: 2.0}]}", "2 | null");

    assertThatThrownBy(
            () -> assertThatDataset(actual).as("orders").withKeyColumns("id").isEqualTo(expected))
        .hasMessage(
            """
            [orders] The rows differ.
            Changed (1):
              id: 1
                order.lines[0]["tea"]: expected 2.0 but was 2.5
            Missing (1):
              id: 2, order: null
            Unexpected (1):
              id: 3, order: null\
            """)
        .isInstanceOfSatisfying(
            AssertionFailedError.class,
            error -> {
              assertThat(error.getExpected().getStringRepresentation()).contains("2.0", "id: 2");
              assertThat(error.getActual().getStringRepresentation()).contains("2.5", "id: 3");
            });
  }

  @Test
  void oneCellOfSixtyIsShownWithinATerminal() {
    String header =
        IntStream.range(0, 60).mapToObj(i -> "c" + i + ": string").collect(joining("|"));
    String row = IntStream.range(0, 60).mapToObj(i -> "100%s" + i).collect(joining("|"));
    String common = "x".repeat(300);
    Dataset<Row> actual = table(text(header, row.replace("100%s47", common + "red")));

    assertThatThrownBy(() ->
            assertThatDataset(actual)
                .isEqualTo(text(header, row.replace("100%s47", common + "blue"))))
        .hasMessageContainingAll(
            "Missing (1)",
            "Unexpected (1)",
            "c0: \"100%s0\"",
            "c47: expected ...xxxxxxxxxxblue\" but was ...xxxxxxxxxxred\"")
        .satisfies(e -> assertThat(e.getMessage().lines()).allMatch(line -> line.length() <= 100));
  }

  @Test
  void longFailuresAreCapped() {
    assertThatThrownBy(() -> assertThatDataset(SPARK.range(5000)).isEqualTo(List.of()))
        .hasMessageContainingAll("Unexpected (5000)", "... and 4990 more");
  }

  @Test
  void schemaFailureNamesThePath() {
    Dataset<Row> actual = table(text("a: array<struct<b:int>> | c: int"));
    assertThatDataset(actual).hasSchema("a array<struct<b:int>>, c int");
    assertThatThrownBy(() -> assertThatDataset(actual).hasSchema("a array<struct<b:long>>, d int"))
        .hasMessageContainingAll(
            "a.element.b: expected bigint but was int", "d: missing", "c: unexpected");
  }

  @Test
  void rowOrderIsItsOwnOutcome() {
    assertThatDataset(table(NUMBERS)).withStrictRowOrder().isEqualTo(NUMBERS);
    assertThatThrownBy(() ->
            assertThatDataset(table(NUMBERS))
                .withStrictRowOrder()
                .isEqualTo(text("n: int", "1", "3", "2")))
        .hasMessageContainingAll(
            "out of order from expected row 2", "expected n: 3", "but was  n: 2");
  }

  @Test
  void containmentCountsDuplicatesAndCanRequireOrder() {
    assertThatDataset(table(NUMBERS))
        .containsRowsOf(text("n: int", "3", "1"))
        .withStrictRowOrder()
        .containsRowsOf(text("n: int", "1", "3"));
    assertThatThrownBy(
            () -> assertThatDataset(table(NUMBERS)).containsRowsOf(text("n: int", "1", "1")))
        .hasMessageContaining("Missing (1)")
        .hasMessageNotContaining("Unexpected");
    assertThatThrownBy(() ->
            assertThatDataset(table(NUMBERS))
                .withStrictRowOrder()
                .containsRowsOf(text("n: int", "3", "1")))
        .hasMessageContaining("out of order");
  }

  @Test
  void countsEmptinessAndInequality() {
    Dataset<Row> none = table(text("n: int"));
    assertThatDataset(none).isEmpty().hasRowCount(0).isNotEqualTo(NUMBERS);
    assertThatDataset(table(NUMBERS)).isNotEmpty();
    assertThatThrownBy(() -> assertThatDataset(none).isNotEmpty()).hasMessageContaining("empty");
    assertThatThrownBy(() -> assertThatDataset(none).hasRowCount(2))
        .hasMessageContaining("found 0");
    assertThatThrownBy(() -> assertThatDataset(table(NUMBERS)).isEmpty())
        .hasMessageContaining("n: 3");
    assertThatThrownBy(() -> assertThatDataset(table(NUMBERS)).isNotEqualTo(NUMBERS))
        .hasMessageContaining("are equal");
  }

  @Test
  void typedDatasetsAndRddsCompareWithListsAndRdds() {
    JavaSparkContext context = JavaSparkContext.fromSparkContext(SPARK.sparkContext());
    JavaRDD<Double> rdd = context.parallelize(List.of(1.0, 2.0));
    assertThatRdd(rdd, Encoders.DOUBLE())
        .isEqualTo(context.parallelize(List.of(2.0, 1.0)))
        .isNotEqualTo(List.of(2.01, 1.0))
        .withAbsoluteTolerance(0.1)
        .isEqualTo(List.of(2.01, 1.0));
  }

  @Test
  void eachSideIsEvaluatedOnce() {
    LongAccumulator calls = SPARK.sparkContext().longAccumulator();
    MapFunction<Long, Long> counting =
        id -> {
          calls.add(1);
          return id;
        };
    Dataset<Long> side = SPARK.range(0, 20, 1, 7).map(counting, Encoders.LONG());
    assertThatDataset(side).isEqualTo(side);
    assertThat(calls.value()).isEqualTo(40);
  }

  @Test
  void misuseIsNotAVerdict() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> assertThatDataset(table(NUMBERS)).ignoringColumns("m").isEqualTo(NUMBERS))
        .withMessageContaining("Cannot ignore 'm'");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> assertThatDataset(table(NUMBERS)).withKeyColumns("m").isEqualTo(NUMBERS))
        .withMessageContaining("The key 'm'");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> assertThatDataset(table(NUMBERS)).withAbsoluteTolerance(Double.NaN));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> assertThatDataset(table(NUMBERS)).isNotEqualTo(3));
  }
}
