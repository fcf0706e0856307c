package dev.touchpaper.benchmarks.suites.small;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.touchpaper.benchmarks.suites.SparkSuite;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The test data, and the means to state and check what a query over it should return. */
abstract class SalesSuite extends SparkSuite {
  /** No sale is in the centre, and nobody manages the west. */
  static final Map<String, String> MANAGERS =
      new TreeMap<>(Map.of("north", "Ada", "south", "Grace", "east", "Ada", "centre", "Edsger"));

  Dataset<Row> sales() {
    return spark.createDataFrame(
        Sale.ALL.stream().map(Sale::toRow).toList(), StructType.fromDDL(Sale.SCHEMA));
  }

  /** The sales, with the measure as the column {@code value}. */
  Dataset<Row> sales(Measure measure) {
    return sales().withColumn("value", measure.column());
  }

  Dataset<Row> managers() {
    return spark.createDataFrame(
        rows(MANAGERS).toList(), StructType.fromDDL("region STRING, manager STRING"));
  }

  static List<Sale> where(Predicate<Sale> condition) {
    return Sale.ALL.stream().filter(condition).toList();
  }

  static List<Sale> sameRegion(Sale sale) {
    return where(other -> other.region().equals(sale.region()));
  }

  static Row row(@Nullable Object... values) {
    return RowFactory.create(values);
  }

  static Stream<Row> rows(Map<?, ?> pairs) {
    return pairs.entrySet().stream().map(pair -> row(pair.getKey(), pair.getValue()));
  }

  static Stream<Row> each(List<Sale> sales, Function<Sale, Row> toRow) {
    return sales.stream().map(toRow);
  }

  static <K> Stream<Row> eachGroup(
      List<Sale> sales, Function<Sale, K> key, BiFunction<K, List<Sale>, Row> toRow) {
    return sales.stream().collect(groupingBy(key)).entrySet().stream()
        .map(group -> toRow.apply(group.getKey(), group.getValue()));
  }

  static Stream<Row> totals(List<Sale> sales, Function<Sale, ?> key, ToLongFunction<Sale> value) {
    return rows(sales.stream().collect(groupingBy(key, summingLong(value))));
  }

  /** Ignores the order of rows, which depends on partitioning and so on the set-up. */
  static void assertRows(Stream<Row> expected, Dataset<?> actual) {
    List<String> expectedRows = sortedText(expected);
    assertFalse(expectedRows.isEmpty(), "A test that expects no rows checks too little");
    assertEquals(expectedRows, sortedText(actual.toDF().collectAsList().stream()));
  }

  private static List<String> sortedText(Stream<Row> rows) {
    return rows.map(Row::toString).sorted().toList();
  }
}
