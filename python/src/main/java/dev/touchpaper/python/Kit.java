package dev.touchpaper.python;

import dev.touchpaper.assertions.DatasetAssert;
import dev.touchpaper.assertions.SparkAssertions;
import dev.touchpaper.assertions.TestData;
import dev.touchpaper.core.settings.Profile;
import dev.touchpaper.sessions.Checkpoint;
import dev.touchpaper.sessions.DriverState;
import dev.touchpaper.sessions.SessionPolicy;
import dev.touchpaper.sessions.SessionState;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * The test kit, in a driver's JVM. It is in a class loader of its own, where Py4J can reach an
 * object's methods and not a class's.
 */
public final class Kit {
  private @Nullable SparkSession watched;
  private @Nullable DriverState state;

  public Map<String, String> defaults(boolean endToEnd, @Nullable String profile) {
    return SessionPolicy.defaults(endToEnd, Optional.ofNullable(profile).map(Profile::named));
  }

  public boolean isReadAtStart(String key) {
    return SessionPolicy.isReadAtStart(key);
  }

  public boolean projectHasMetastore() {
    return SessionPolicy.projectHasMetastore();
  }

  public Map<String, String> privateMetastore(Map<String, String> settings) {
    return SessionPolicy.privateMetastore(settings);
  }

  /** Notes all that a test might leave behind, and puts the JVM in UTC until it is restored. */
  @SuppressWarnings("ReferenceEquality") // Each session has its own state.
  public Checkpoint checkpoint(SparkSession session) {
    if (state == null || watched != session) {
      watched = session;
      state = new DriverState(session, JavaSparkContext.fromSparkContext(session.sparkContext()));
    }
    Checkpoint spark = Checkpoint.all(SessionState.checkpoint(session), state.checkpoint());
    Checkpoint zone = SessionPolicy.timeZone();
    SessionPolicy.useUtc();
    return Checkpoint.all(
        () -> {
          if (!session.sparkContext().isStopped()) {
            spark.restore();
          }
        },
        zone);
  }

  public DatasetAssert<Row> assertThat(Dataset<Row> actual) {
    return SparkAssertions.assertThatDataset(actual);
  }

  public List<?> listedRows(String json) {
    return ListedRowsJson.read(json);
  }

  public Dataset<Row> table(SparkSession spark, String text) {
    return TestData.table(spark, text);
  }

  public Dataset<Row> csv(
      SparkSession spark, String file, String ddl, Map<String, String> options) {
    return TestData.csv(spark, Path.of(file), ddl, options);
  }

  public Dataset<Row> json(
      SparkSession spark, String file, String ddl, Map<String, String> options) {
    return TestData.json(spark, Path.of(file), ddl, options);
  }

  public Dataset<Row> parquet(SparkSession spark, String path) {
    return TestData.parquet(spark, Path.of(path));
  }
}
