package dev.touchpaper.kit;

import dev.touchpaper.assertions.Table;
import dev.touchpaper.assertions.TestData;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * A Dataset's rows, kept outside Spark: its cache would not outlast {@code clearCache} or a
 * restart. Small ones stay in memory, and larger ones go to Parquet.
 */
record StoredDataset(
    StructType schema, Optional<Encoder<?>> encoder, List<Row> rows, Optional<String> files) {
  static final int MEMORY_ROWS = 10_000;

  private static final String POSITION = "position";

  /**
   * Under these, no date or timestamp passes through the Julian calendar, which lacks some days.
   */
  private static final Map<String, String> GREGORIAN =
      Map.of(
          "spark.sql.datetime.java8API.enabled", "true",
          "spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED",
          "spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED");

  /** It changes the session's settings, so the caller must hold a checkpoint. */
  static StoredDataset of(Dataset<?> dataset, Backend backend) {
    Optional<Encoder<?>> encoder =
        dataset.encoder().clsTag().runtimeClass() == Row.class
            ? Optional.empty()
            : Optional.of(dataset.encoder());
    GREGORIAN.forEach(backend.session().conf()::set);
    Dataset<Row> frame = dataset.toDF();
    if (frame.storageLevel().isValid()) {
      return store(frame, encoder, backend.launch());
    }
    try {
      // Cached meanwhile, so that finding it to be large does not mean computing it twice.
      return store(frame.cache(), encoder, backend.launch());
    } finally {
      frame.unpersist();
    }
  }

  private static StoredDataset store(
      Dataset<Row> frame, Optional<Encoder<?>> encoder, Launch launch) {
    List<Row> rows = frame.takeAsList(MEMORY_ROWS + 1);
    if (rows.size() <= MEMORY_ROWS) {
      return new StoredDataset(frame.schema(), encoder, rows, Optional.empty());
    }
    String files = ScratchSpace.create(launch);
    // Spark reads one file in order, and several by their size.
    frame
        .toDF(numbered(frame.schema()).fieldNames())
        .withColumn(POSITION, functions.monotonically_increasing_id())
        .repartition(1)
        .sortWithinPartitions(POSITION)
        .drop(POSITION)
        .write()
        .option("maxRecordsPerFile", 0)
        .parquet(files);
    return new StoredDataset(frame.schema(), encoder, List.of(), Optional.of(files));
  }

  /** Parquet takes no repeated names. */
  private static StructType numbered(StructType schema) {
    StructType numbered = new StructType();
    for (StructField field : schema.fields()) {
      String name = "c" + numbered.fields().length;
      numbered = numbered.add(name, field.dataType(), field.nullable(), field.metadata());
    }
    return numbered;
  }

  boolean isInFiles() {
    return files.isPresent();
  }

  Dataset<?> open(Backend backend) {
    Dataset<Row> frame =
        files.isPresent()
            ? read(files.get(), backend)
            : TestData.rows(backend.session(), new Table(schema, rows));
    return encoder.isPresent() ? frame.as(encoder.get()) : frame;
  }

  private Dataset<Row> read(String location, Backend backend) {
    StructType stored = numbered(schema);
    Dataset<Row> frame = backend.session().read().schema(stored).parquet(location);
    // To Spark, anything in a file may be null.
    Dataset<Row> exact =
        frame.schema().equals(stored) ? frame : backend.withNullability(frame, stored);
    return exact.toDF(schema.fieldNames());
  }
}
