package dev.touchpaper.benchmarks.suites.small;

import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;

/** A row of the test data. Prices are whole quarters, so their sums are exact in any order. */
record Sale(
    int id,
    String region,
    String product,
    int quantity,
    double price,
    @Nullable Integer discount,
    LocalDate day,
    String note) {
  static final String SCHEMA =
      "id INT, region STRING, product STRING, quantity INT, price DOUBLE, discount INT, day DATE, note STRING";

  static final List<Sale> ALL = IntStream.rangeClosed(1, 20).mapToObj(Sale::numbered).toList();

  private static Sale numbered(int id) {
    List<String> words = List.of("late", "Gift", "rush", "order", "gift", "repeat", "bulk");
    return new Sale(
        id,
        List.of("north", "south", "east", "west").get(id % 4),
        List.of("tea", "coffee", "cocoa", "lemonade", "milk").get(id * 3 % 5),
        id * 5 % 9 + 1,
        (id * 37 % 61 + 4) / 4.0,
        id % 3 == 0 ? null : id * 7 % 20,
        LocalDate.of(2024, 1, 1).plusDays(id * 11L),
        IntStream.rangeClosed(0, id % 4 + 1)
            .mapToObj(i -> words.get((id + i * i) % 7))
            .collect(joining(" ")));
  }

  Row toRow() {
    return RowFactory.create(id, region, product, quantity, price, discount, day, note);
  }
}
