package dev.touchpaper.kit;

import dev.touchpaper.sessions.AnySpark;
import dev.touchpaper.sessions.Checkpoint;
import dev.touchpaper.sessions.Cluster;
import dev.touchpaper.sessions.SessionState;
import java.util.List;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A session on a Spark Connect server, which others may be using too. */
final class ConnectBackend implements Backend {
  private final Launch launch;
  private final SparkSession session;
  private final Checkpoint initialSettings;
  private @Nullable PrivateDatabase database;

  private ConnectBackend(Launch launch, SparkSession session) {
    this.launch = launch;
    this.session = session;
    initialSettings = SessionState.settings(session);
  }

  static Backend start(Launch launch) {
    if (!AnySpark.has("org.apache.spark.sql.connect.SparkSession")) {
      throw new IllegalStateException(
          "Spark Connect needs spark-connect-client-jvm 4.0 or later on the test class path.");
    }
    SparkSession session =
        SparkSession.builder()
            .config("spark.api.mode", "connect")
            .config("spark.remote", launch.cluster().orElseThrow().url())
            .getOrCreate();
    // The client retries a server that does not answer for ten minutes.
    Cluster.await("the server did not answer", session::version);
    launch.settings().forEach(session.conf()::set);
    Shipment.send(session, jar -> AnySpark.call(session, "addArtifact", jar));
    return new ConnectBackend(launch, session);
  }

  @Override
  public Launch launch() {
    return launch;
  }

  @Override
  public SparkSession session() {
    return session;
  }

  @Override
  public Object javaContext() {
    throw new IllegalStateException(
        "There is no JavaSparkContext over Spark Connect. Take a SparkSession, or set"
            + " touchpaper.cluster to a master URL.");
  }

  @Override
  public boolean isLive() {
    return (Boolean) AnySpark.call(session, "isUsable");
  }

  @Override
  public Checkpoint checkpoint() {
    Checkpoint ownDatabase = () -> {};
    if (database == null) {
      // The outermost checkpoint, which is a class's, creates the database and drops it again.
      Checkpoint namespace = SessionState.namespace(session.catalog());
      database = new PrivateDatabase(session);
      ownDatabase = Checkpoint.all(namespace, database::drop, () -> database = null);
    }
    return Checkpoint.all(
        SessionState.checkpoint(session),
        database.checkpoint(),
        Checkpoint.ofSet(
            this::temporaryFunctions,
            name -> session.sql("DROP TEMPORARY FUNCTION IF EXISTS " + SessionState.quote(name))),
        ownDatabase);
  }

  private List<String> temporaryFunctions() {
    return session.sql("SHOW USER FUNCTIONS").collectAsList().stream()
        .map(row -> row.getString(0))
        .filter(name -> !name.contains("."))
        .toList();
  }

  @Override
  public Dataset<Row> withNullability(Dataset<Row> frame, StructType schema) {
    return frame.map((MapFunction<Row, Row>) row -> row, Encoders.row(schema));
  }

  @Override
  public void resetSettings() {
    initialSettings.restore();
  }

  /** The client has no file systems of its own, so the folder is left to the store's expiry. */
  @Override
  public void deleteRemote(String location) {}

  @Override
  public void stop() {
    session.stop();
  }
}
