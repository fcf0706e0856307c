package dev.touchpaper.junit;

import dev.touchpaper.sessions.AnySpark;
import dev.touchpaper.sessions.Checkpoint;
import dev.touchpaper.sessions.Cluster;
import dev.touchpaper.sessions.SessionState;
import java.util.List;
import java.util.UUID;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.extension.ParameterResolutionException;

/**
 * A session on a Spark Connect server, which others may be using too. Tables go to a database of
 * this session's own, so that a reset never has to guess whose a table is.
 */
final class ConnectBackend implements Backend {
  private final Launch launch;
  private final SparkSession session;
  private final Checkpoint initialSettings;
  private final String database = "touchpaper_" + UUID.randomUUID().toString().replace("-", "");
  private boolean hasDatabase;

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
    throw new ParameterResolutionException(
        "There is no JavaSparkContext over Spark Connect. Take a SparkSession, or set"
            + " touchpaper.cluster to a master URL.");
  }

  @Override
  public boolean isLive() {
    return (Boolean) AnySpark.call(session, "isUsable");
  }

  @Override
  public Checkpoint checkpoint() {
    Checkpoint ownDatabase = useOwnDatabase();
    return Checkpoint.all(
        SessionState.checkpoint(session),
        Checkpoint.ofSet(() -> names("SHOW VIEWS IN " + database, 1), name -> drop("VIEW", name)),
        Checkpoint.ofSet(() -> names("SHOW TABLES IN " + database, 1), name -> drop("TABLE", name)),
        Checkpoint.ofSet(this::temporaryFunctions, name -> drop("TEMPORARY FUNCTION", name)),
        ownDatabase);
  }

  /** The outermost checkpoint, which is a class's, creates the database and drops it again. */
  private Checkpoint useOwnDatabase() {
    if (hasDatabase) {
      return () -> {};
    }
    Checkpoint namespace = SessionState.namespace(session.catalog());
    session.sql("CREATE DATABASE " + database);
    session.sql("USE " + database);
    hasDatabase = true;
    return Checkpoint.all(namespace, this::dropDatabase);
  }

  private void dropDatabase() {
    if (hasDatabase) {
      hasDatabase = false;
      session.sql("DROP DATABASE IF EXISTS " + database + " CASCADE");
    }
  }

  private List<String> temporaryFunctions() {
    return names("SHOW USER FUNCTIONS", 0).stream().filter(name -> !name.contains(".")).toList();
  }

  private List<String> names(String query, int column) {
    return session.sql(query).collectAsList().stream().map(row -> row.getString(column)).toList();
  }

  private void drop(String kind, String name) {
    session.sql("DROP %s IF EXISTS %s".formatted(kind, SessionState.quote(name)));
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
