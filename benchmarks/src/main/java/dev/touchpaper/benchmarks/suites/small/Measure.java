package dev.touchpaper.benchmarks.suites.small;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat_ws;
import static org.apache.spark.sql.functions.dayofmonth;
import static org.apache.spark.sql.functions.greatest;
import static org.apache.spark.sql.functions.length;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.month;
import static org.apache.spark.sql.functions.upper;
import static org.apache.spark.sql.functions.when;

import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import org.apache.spark.sql.Column;

/** A number derived from a sale: as a column, as SQL, and in plain Java to check the other two. */
enum Measure {
  CENTS,
  NET_UNITS,
  LABEL_WIDTH,
  DAY_CODE,
  SHIPPING;

  Column column() {
    Column value =
        switch (this) {
          case CENTS -> col("price").multiply(col("quantity")).multiply(100);
          case NET_UNITS -> col("quantity").multiply(10).minus(coalesce(col("discount"), lit(0)));
          case LABEL_WIDTH -> length(concat_ws("-", upper(col("product")), col("note")));
          case DAY_CODE -> dayofmonth(col("day")).plus(month(col("day")).multiply(3));
          case SHIPPING ->
              when(col("quantity").gt(6), col("id").mod(4))
                  .otherwise(greatest(col("quantity"), lit(3)).multiply(5));
        };
    return value.cast("long");
  }

  String sql() {
    String value =
        switch (this) {
          case CENTS -> "price * quantity * 100";
          case NET_UNITS -> "quantity * 10 - coalesce(discount, 0)";
          case LABEL_WIDTH -> "length(concat_ws('-', upper(product), note))";
          case DAY_CODE -> "dayofmonth(day) + month(day) * 3";
          case SHIPPING -> "CASE WHEN quantity > 6 THEN id % 4 ELSE greatest(quantity, 3) * 5 END";
        };
    return "CAST(" + value + " AS BIGINT)";
  }

  long of(Sale sale) {
    return switch (this) {
      case CENTS -> (long) (sale.price() * sale.quantity() * 100);
      case NET_UNITS -> sale.quantity() * 10L - Objects.requireNonNullElse(sale.discount(), 0);
      case LABEL_WIDTH -> sale.product().length() + 1L + sale.note().length();
      case DAY_CODE -> sale.day().getDayOfMonth() + sale.day().getMonthValue() * 3L;
      case SHIPPING -> sale.quantity() > 6 ? sale.id() % 4 : Math.max(sale.quantity(), 3) * 5L;
    };
  }

  LongSummaryStatistics over(List<Sale> sales) {
    return sales.stream().mapToLong(this::of).summaryStatistics();
  }

  long total(List<Sale> sales) {
    return over(sales).getSum();
  }

  /** The mean over all sales: a threshold that some of them meet and some miss. */
  long typical() {
    return (long) over(Sale.ALL).getAverage();
  }

  boolean isHigh(Sale sale) {
    return of(sale) > typical();
  }

  Column isHigh() {
    return column().gt(typical());
  }
}
