package dev.touchpaper.kit;

import dev.touchpaper.sessions.AnySpark;
import dev.touchpaper.sessions.Checkpoint;
import dev.touchpaper.sessions.DriverState;
import dev.touchpaper.sessions.SessionPolicy;
import dev.touchpaper.sessions.SessionState;
import java.io.IOException;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** A Spark whose driver is this JVM, on a local master or a cluster's. */
final class ClassicBackend implements Backend {
  private final Launch launch;
  private final SparkSession session;
  private final JavaSparkContext context;
  private final DriverState state;
  private final Checkpoint initialSettings;

  private ClassicBackend(Launch launch, SparkSession session) {
    this.launch = launch;
    this.session = session;
    context = JavaSparkContext.fromSparkContext(session.sparkContext());
    state = new DriverState(session, context);
    initialSettings = SessionState.settings(session);
  }

  static Backend start(Launch launch) {
    // A JVM holds one context, and getOrCreate would silently adopt one with other settings.
    stopActiveContext();
    SparkSession.Builder builder = SparkSession.builder();
    defaults(launch).forEach((key, value) -> builder.config(key, System.getProperty(key, value)));
    launch.settings().forEach(builder::config);
    boolean started = false;
    try {
      SparkSession session = builder.getOrCreate();
      if (launch.isRemote()) {
        Shipment.send(session, session.sparkContext()::addJar);
      }
      Backend backend = new ClassicBackend(launch, session);
      started = true;
      return backend;
    } finally {
      if (!started) {
        stopActiveContext();
      }
    }
  }

  private static Map<String, String> defaults(Launch launch) {
    Map<String, String> defaults = new HashMap<>();
    if (launch.isRemote()) {
      defaults.put("spark.executor.extraJavaOptions", "-Duser.timezone=UTC");
      if (launch.cluster().orElseThrow().isLoopback()) {
        defaults.put("spark.driver.host", InetAddress.getLoopbackAddress().getHostAddress());
      }
    }
    // Spark would keep these in the project's folder, where they would outlast the run.
    if (!SessionPolicy.projectHasMetastore()) {
      defaults.putAll(SessionPolicy.privateMetastore(launch.settings()));
      if (!launch.isRemote() || launch.scratch().isPresent()) {
        defaults.put("spark.sql.warehouse.dir", ScratchSpace.create(launch));
      }
    }
    return defaults;
  }

  private static void stopActiveContext() {
    scala.Option<SparkContext> active = SparkContext$.MODULE$.getActive();
    if (active.isDefined()) {
      active.get().stop();
    }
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
    return context;
  }

  @Override
  public boolean isLive() {
    return !context.sc().isStopped();
  }

  @Override
  public Checkpoint checkpoint() {
    return Checkpoint.all(SessionState.checkpoint(session), state.checkpoint());
  }

  @Override
  public void resetSettings() {
    initialSettings.restore();
  }

  @Override
  @SuppressWarnings("unchecked")
  public Dataset<Row> withNullability(Dataset<Row> frame, StructType schema) {
    Object rows = frame.queryExecution().toRdd();
    return (Dataset<Row>)
        AnySpark.call(session, "internalCreateDataFrame", rows, schema, /* isStreaming */ false);
  }

  @Override
  public void deleteRemote(String location) throws IOException {
    var path = new org.apache.hadoop.fs.Path(location);
    path.getFileSystem(context.hadoopConfiguration()).delete(path, /* recursive= */ true);
  }

  @Override
  public void stop() {
    session.stop();
  }
}
