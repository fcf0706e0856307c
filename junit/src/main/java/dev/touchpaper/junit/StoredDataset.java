package dev.touchpaper.junit;

import dev.touchpaper.assertions.Table;
import dev.touchpaper.assertions.TestData;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * A Dataset's rows, kept outside Spark: its cache would not outlast {@code clearCache} or a
 * restart. Small ones stay in memory, and larger ones go to Parquet.
 */
record StoredDataset(
    StructType schema, Optional<Encoder<?>> encoder, List<Row> rows, Optional<Scratch> files) {
  static final int MEMORY_ROWS = 10_000;

  static StoredDataset of(Dataset<?> dataset, Launch launch) {
    Optional<Encoder<?>> encoder =
        dataset.encoder().clsTag().runtimeClass() == Row.class
            ? Optional.empty()
            : Optional.of(dataset.encoder());
    // Cached meanwhile, so that finding it to be large does not mean computing it twice.
    Dataset<Row> frame = dataset.toDF().cache();
    try {
      return store(frame, encoder, launch);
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
    Scratch files = ScratchSpace.create(launch);
    // Parquet takes no repeated names.
    String[] positions =
        IntStream.range(0, frame.schema().size()).mapToObj(i -> "c" + i).toArray(String[]::new);
    frame.toDF(positions).write().parquet(files.toString());
    return new StoredDataset(frame.schema(), encoder, List.of(), Optional.of(files));
  }

  boolean isInFiles() {
    return files.isPresent();
  }

  Dataset<?> open(SparkSession session) {
    Dataset<Row> frame =
        files.isPresent()
            ? session.read().parquet(files.get().toString()).toDF(schema.fieldNames())
            : TestData.rows(session, new Table(schema, rows));
    return encoder.isPresent() ? frame.as(encoder.get()) : frame;
  }
}
