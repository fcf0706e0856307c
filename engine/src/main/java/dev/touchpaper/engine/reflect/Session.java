package dev.touchpaper.engine.reflect;

import dev.touchpaper.core.reflect.Members;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.package$;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.SessionState;
import scala.Function0;

/** A SparkSession, which is another class in Spark 4 than in Spark 3. */
public record Session(Object spark) {
  private static final boolean HAS_ARTIFACTS = !package$.MODULE$.SPARK_VERSION().startsWith("3.");

  /** The session of a Dataset, a query or a relation. */
  public static Session of(Object owner) {
    return new Session(Members.get(owner, "sparkSession"));
  }

  public SparkContext context() {
    return (SparkContext) Members.get(spark, "sparkContext");
  }

  public SessionState state() {
    return (SessionState) Members.get(spark, "sessionState");
  }

  public SQLConf conf() {
    return state().conf();
  }

  /** A copy of those that have been set. */
  public Map<String, String> settings() {
    return settingsOf(conf());
  }

  public static Map<String, String> settingsOf(SQLConf conf) {
    Map<String, String> live = conf.settings();
    synchronized (live) {
      return new HashMap<>(live);
    }
  }

  public void replaceSettings(Map<String, String> settings) {
    Map<String, String> live = conf().settings();
    synchronized (live) {
      live.keySet().retainAll(settings.keySet());
      live.putAll(settings);
    }
  }

  /** Runs the body as Spark runs an action: as the active session, and with its class loader. */
  public Object withActive(Function0<Object> body) {
    Function0<Object> withArtifacts =
        () -> Members.get(Members.get(spark, "artifactManager"), "withResources", body);
    return Members.get(spark, "withActive", HAS_ARTIFACTS ? withArtifacts : body);
  }
}
