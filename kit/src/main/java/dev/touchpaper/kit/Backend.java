package dev.touchpaper.kit;

import dev.touchpaper.sessions.Checkpoint;
import java.io.IOException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** A running Spark: in this JVM, or behind Spark Connect. */
interface Backend {
  Launch launch();

  SparkSession session();

  /** A JavaSparkContext. The Spark Connect client lacks that class, so no signature may name it. */
  Object javaContext();

  boolean isLive();

  /** Notes all the state that a test might leave behind. */
  Checkpoint checkpoint();

  /** Returns the SQL settings to what they were at the start. */
  void resetSettings();

  /** The same rows, under a schema that differs only in what may be null. */
  Dataset<Row> withNullability(Dataset<Row> frame, StructType schema);

  /** Deletes a folder that is not on this machine's file system, if this Spark can. */
  void deleteRemote(String location) throws IOException;

  void stop();

  /** Makes the session the one that the code under test finds. */
  default void activate() {
    SparkSession.setDefaultSession(session());
    SparkSession.setActiveSession(session());
  }
}
