package dev.touchpaper.benchmarks.suites.equality;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.sum;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;

/**
 * 100 tests that each compare a query over 20 rows with the rows expected, in any order. A subclass
 * supplies a test kit's session and assertion. Each repetition has other constants and other data.
 */
abstract class EqualityTests {
  private static final int REPETITIONS = 20;
  private static final StructType SALES = StructType.fromDDL("id int, shop int, amount long");

  private record Sale(int id, int shop, long amount) {}

  private int n;
  private List<Sale> sales = List.of();

  abstract SparkSession spark();

  abstract void assertSameRows(Dataset<Row> actual, Dataset<Row> expected);

  @BeforeEach
  void vary(RepetitionInfo repetition) {
    n = repetition.getCurrentRepetition();
    sales = IntStream.range(0, 20).mapToObj(i -> new Sale(i, i % 4, i * 7L * n % 50)).toList();
  }

  @RepeatedTest(REPETITIONS)
  void projection() {
    check(
        sales().select(col("id"), col("amount").multiply(n).as("scaled")),
        sales.stream().map(sale -> RowFactory.create(sale.id(), sale.amount() * n)));
  }

  @RepeatedTest(REPETITIONS)
  void filter() {
    check(
        sales().where(col("amount").gt(n)).select("id"),
        sales.stream().filter(sale -> sale.amount() > n).map(sale -> RowFactory.create(sale.id())));
  }

  @RepeatedTest(REPETITIONS)
  void aggregate() {
    check(
        sales().groupBy("shop").agg(sum(col("amount").plus(n)).as("total")),
        sales.stream()
            .collect(
                Collectors.groupingBy(
                    Sale::shop, Collectors.summingLong(sale -> sale.amount() + n)))
            .entrySet()
            .stream()
            .map(total -> RowFactory.create(total.getKey(), total.getValue())));
  }

  @RepeatedTest(REPETITIONS)
  void join() {
    Dataset<Row> later = sales().select(col("id").minus(n % 10).as("id"), col("amount").as("next"));
    check(
        sales().join(later, "id").select("id", "next"),
        sales.stream()
            .skip(n % 10)
            .map(sale -> RowFactory.create(sale.id() - n % 10, sale.amount())));
  }

  @RepeatedTest(REPETITIONS)
  void distinct() {
    check(
        sales().select(col("amount").mod(n).as("rest")).distinct(),
        sales.stream().map(sale -> sale.amount() % n).distinct().map(RowFactory::create));
  }

  private Dataset<Row> sales() {
    List<Row> rows =
        sales.stream().map(s -> RowFactory.create(s.id(), s.shop(), s.amount())).toList();
    return spark().createDataFrame(rows, SALES);
  }

  /**
   * Lends the query's schema to the rows, since the kits disagree on whether nullability counts.
   */
  private void check(Dataset<Row> actual, Stream<Row> expected) {
    assertSameRows(actual, spark().createDataFrame(expected.toList(), actual.schema()));
  }
}
