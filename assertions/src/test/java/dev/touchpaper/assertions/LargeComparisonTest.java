package dev.touchpaper.assertions;

import static dev.touchpaper.assertions.LocalSpark.SPARK;
import static dev.touchpaper.assertions.SparkAssertions.assertThatDataset;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class LargeComparisonTest {
  private static Dataset<Row> rows(String value) {
    return SPARK.range(100).selectExpr("id", "cast(" + value + " as double) as x");
  }

  private static DatasetAssert<Row> assertLarge(Dataset<Row> actual) {
    return assertThatDataset(actual).withDriverRowLimit(40);
  }

  @Test
  void theDefaultLimitMovesALargeComparisonIntoSpark() {
    assertThatThrownBy(
            () -> assertThatDataset(SPARK.range(200_001)).isEqualTo(SPARK.range(200_002)))
        .hasMessageContainingAll("Missing (1)", "id: 200001", "Compared in Spark");
  }

  @Test
  void keyedRowsGetTheirToleranceInEveryBatch() {
    assertLarge(rows("id"))
        .withKeyColumns("id")
        .withAbsoluteTolerance(0.1)
        .isEqualTo(rows("id + 0.05"));
    assertThatThrownBy(() ->
            assertLarge(rows("id"))
                .withKeyColumns("id")
                .withAbsoluteTolerance(0.1)
                .isEqualTo(rows("if(id = 77, 0, id + 0.05)")))
        .hasMessageContainingAll("Changed (1)", "id: 77", "x: expected 0.0 but was 77.0");
  }

  @Test
  void anExactPairIsBrokenUpWhenThatCompletesTheMatching() {
    Dataset<Row> low = SPARK.range(100).selectExpr("id div 2 as k", "id % 2 * 0.1d as x");
    assertLarge(low)
        .withKeyColumns("k")
        .withAbsoluteTolerance(0.15)
        .isEqualTo(low.selectExpr("k", "x + 0.1d as x"));
  }

  @Test
  void anExactComparisonSurvivesAKeyThatEveryRowShares() {
    Dataset<Row> oneKey = SPARK.range(1000).selectExpr("0 as k", "id");
    assertThatThrownBy(() ->
            assertLarge(oneKey)
                .withKeyColumns("k")
                .isEqualTo(oneKey.selectExpr("k", "id + 500 as id")))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("The rows differ");
  }

  @Test
  void containment() {
    assertLarge(rows("id")).containsRowsOf(rows("id").limit(60));
    assertThatThrownBy(() -> assertLarge(rows("id").limit(99)).containsRowsOf(rows("id")))
        .hasMessageContaining("Missing (1)");
  }

  @Test
  void whatWouldNotFitOnTheDriverIsRefusedWithTheReason() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> assertLarge(rows("id")).withStrictRowOrder().isEqualTo(rows("id")))
        .withMessageContainingAll("more than 40 rows", "row order");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> assertLarge(rows("id")).withAbsoluteTolerance(1).isEqualTo(rows("id")))
        .withMessageContaining("withKeyColumns");
    Dataset<Row> oneKey = rows("id").selectExpr("0 as k", "x");
    assertThatIllegalArgumentException()
        .isThrownBy(() ->
            assertLarge(oneKey)
                .withKeyColumns("k")
                .withAbsoluteTolerance(1)
                .isEqualTo(oneKey.limit(99)))
        .withMessageContaining("too many rows share a key");
  }
}
