package dev.touchpaper.assertions;

import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** The entry point for assertions on Spark data. */
public final class SparkAssertions {
  private SparkAssertions() {}

  /** Starts an assertion on a DataFrame or a typed Dataset. */
  public static <T> DatasetAssert<T> assertThatDataset(@Nullable Dataset<T> actual) {
    return new DatasetAssert<>(actual);
  }

  /** Starts an assertion on an RDD or a pair RDD, whose elements {@code encoder} makes rows of. */
  public static <T> DatasetAssert<T> assertThatRdd(JavaRDDLike<T, ?> actual, Encoder<T> encoder) {
    return assertThatDataset(
        SparkSession.builder().getOrCreate().createDataset(actual.rdd(), encoder));
  }
}
