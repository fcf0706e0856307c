package dev.touchpaper.assertions;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.encoders.RowEncoder;
import org.apache.spark.sql.types.StructType;

/**
 * Builds Datasets for tests. Nothing here turns a bad value into null, or rounds it: it fails at
 * once, with an IllegalArgumentException that names the line, the column and the value.
 */
public final class TestData {
  private TestData() {}

  /** A Dataset from a {@linkplain Table table} with a typed header. */
  public static Dataset<Row> table(SparkSession spark, String text) {
    return create(spark, Table.parse(text, zoneOf(spark)));
  }

  /** A Dataset from rows on the driver, which may hold Java's collections and date classes. */
  public static Dataset<Row> rows(SparkSession spark, Table table) {
    Coercion coercion = new Coercion(false);
    List<Row> rows = new ArrayList<>();
    for (Row row : table.rows()) {
      rows.add(coercion.row(rows.size() + 1, Coercion.valuesOf(row), table.schema()));
    }
    if (coercion.flaw().isPresent()) {
      throw coercion.flaw().get();
    }
    return create(spark, new Table(table.schema(), rows));
  }

  private static Dataset<Row> create(SparkSession spark, Table table) {
    StructType schema = Schemas.withStrings(table.schema());
    if (spark.getClass().getName().startsWith("org.apache.spark.sql.connect.")) {
      // Connect's createDataFrame, unlike the classic one, takes only Seqs and java.sql dates.
      return spark.createDataset(table.rows(), RowEncoder.encoderFor(schema, /* lenient= */ true));
    }
    return spark.createDataFrame(table.rows(), schema);
  }

  /** A Dataset with a column for each component of the records. */
  @SafeVarargs
  public static <R extends Record> Dataset<Row> records(SparkSession spark, R first, R... others) {
    @SuppressWarnings("unchecked") // Records are final.
    Class<R> type = (Class<R>) first.getClass();
    List<R> records = new ArrayList<>(List.of(first));
    for (R other : others) {
      if (other != null && other.getClass() != type) {
        throw new IllegalArgumentException("%s is not a %s.".formatted(other, type.getName()));
      }
      records.add(other);
    }
    return records(spark, type, records);
  }

  /** A Dataset with a column for each component of {@code type}. The list may be empty. */
  public static <R extends Record> Dataset<Row> records(
      SparkSession spark, Class<R> type, List<R> records) {
    return rows(spark, Records.toTable(type, records));
  }

  /** A Dataset from a UTF-8 CSV file whose header names the columns of {@code ddl}. */
  public static Dataset<Row> csv(SparkSession spark, Path file, String ddl) {
    return csv(spark, file, ddl, Map.of());
  }

  /**
   * A Dataset from a CSV file in another dialect.
   *
   * @param options Spark's {@code sep}, {@code nullValue}, {@code dateFormat}, {@code
   *     timestampFormat} and {@code timestampNTZFormat}
   */
  public static Dataset<Row> csv(
      SparkSession spark, Path file, String ddl, Map<String, String> options) {
    DataFile source = new DataFile(spark, file, options, List.of("sep", "nullValue"));
    return create(spark, new CsvFile(source, Schemas.parse(ddl)).read());
  }

  /** A Dataset from a UTF-8 file of JSON objects: one after another, or in one array. */
  public static Dataset<Row> json(SparkSession spark, Path file, String ddl) {
    return json(spark, file, ddl, Map.of());
  }

  /**
   * A Dataset from a JSON file with its own date formats.
   *
   * @param options Spark's {@code dateFormat}, {@code timestampFormat} and {@code
   *     timestampNTZFormat}
   */
  public static Dataset<Row> json(
      SparkSession spark, Path file, String ddl, Map<String, String> options) {
    DataFile source = new DataFile(spark, file, options, List.of());
    return create(spark, new JsonFile(source, Schemas.parse(ddl)).read());
  }

  /** A Dataset from a Parquet file or folder, which on a cluster the executors must see too. */
  public static Dataset<Row> parquet(SparkSession spark, Path path) {
    if (!Files.exists(path)) {
      throw new IllegalArgumentException(path.toAbsolutePath() + " does not exist.");
    }
    try {
      return spark
          .read()
          .option("ignoreCorruptFiles", false)
          .option("ignoreMissingFiles", false)
          .option("mergeSchema", true)
          .option("__globPaths__", false)
          .parquet("file:" + path.toAbsolutePath().toUri().getPath());
    } catch (Exception e) { // Scala throws Spark's checked exceptions undeclared.
      throw new IllegalArgumentException(
          "Cannot read %s as Parquet: %s".formatted(path, Text.summary(e)), e);
    }
  }

  static ZoneId zoneOf(SparkSession spark) {
    return ZoneId.of(spark.conf().get("spark.sql.session.timeZone"), ZoneId.SHORT_IDS);
  }
}
