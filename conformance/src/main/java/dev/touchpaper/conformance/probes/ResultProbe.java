package dev.touchpaper.conformance.probes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** What the probes of {@code result-cache} share. Each runs its queries more than once. */
abstract class ResultProbe extends Probe {
  static Dataset<Row> table(String schema, List<Row> rows) {
    return spark().createDataFrame(rows, StructType.fromDDL(schema));
  }

  static <T> T under(Map<String, String> settings, Supplier<T> body) {
    SparkSession spark = spark();
    settings.forEach((name, value) -> spark.conf().set(name, value));
    try {
      return body.get();
    } finally {
      settings.keySet().forEach(name -> spark.conf().unset(name));
    }
  }

  /** Runs an action twice and writes its outcome down. With the engine, the second is a hit. */
  @SuppressWarnings("CanIgnoreReturnValueSuggester")
  <T> T reused(Supplier<T> action) {
    T first = observe(action.get());
    OptionalLong before = hits();
    assertThat(action.get()).isEqualTo(first);
    before.ifPresent(count -> assertThat(hits().orElseThrow()).as("hits").isGreaterThan(count));
    return first;
  }

  /** Runs an action twice, neither time from the cache. */
  static void executed(Runnable action) {
    OptionalLong before = hits();
    action.run();
    action.run();
    assertThat(hits()).as("hits").isEqualTo(before);
  }

  /** Empty on plain Spark. */
  private static OptionalLong hits() {
    try {
      Class<?> shortcut = Class.forName("dev.touchpaper.core.settings.Shortcut");
      return OptionalLong.of(
          (Long) shortcut.getMethod("runs").invoke(shortcut.getField("RESULT_CACHE").get(null)));
    } catch (ReflectiveOperationException plainSpark) {
      return OptionalLong.empty();
    }
  }

  static List<String> rowsOf(Dataset<?> query) {
    return query.toDF().collectAsList().stream().map(Row::toString).toList();
  }
}
