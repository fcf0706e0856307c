package dev.touchpaper.kit;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.sessions.AnySpark;
import dev.touchpaper.sessions.Cluster;
import dev.touchpaper.sessions.SessionPolicy;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Everything that is fixed when Spark starts. Classes with equal launches share a running Spark.
 *
 * @param scratch the location that the cluster shares with this JVM
 */
record Launch(Map<String, String> settings, Optional<Cluster> cluster, Optional<String> scratch) {

  static Launch of(boolean endToEnd, Map<String, String> classSettings) {
    Settings options = Settings.ofThisJvm();
    Optional<Cluster> cluster =
        options.value(Option.CLUSTER).filter(url -> endToEnd).map(Cluster::new);
    Map<String, String> settings = SessionPolicy.defaults(endToEnd, options.profile());
    settings.replaceAll(System::getProperty);
    if (cluster.filter(Cluster::isConnect).isPresent()) {
      // The rest is the server's to decide.
      settings.keySet().removeIf(key -> !key.startsWith("spark.sql."));
    } else {
      settings.putAll(readAtStart(classSettings));
      cluster.ifPresent(target -> settings.put(SessionPolicy.MASTER, target.url()));
    }
    return new Launch(settings, cluster, options.value(Option.SCRATCH).filter(uri -> endToEnd));
  }

  private static Map<String, String> readAtStart(Map<String, String> settings) {
    if (!AnySpark.has("org.apache.spark.sql.internal.SQLConf")) {
      throw new IllegalStateException(
          "A local Spark needs spark-sql on the test class path. With only the Spark Connect"
              + " client, use @SparkEndToEndTest and set touchpaper.cluster to an sc:// URL.");
    }
    Map<String, String> fixed = new HashMap<>(settings);
    fixed.keySet().removeIf(key -> !SessionPolicy.isReadAtStart(key));
    return fixed;
  }

  boolean isRemote() {
    return cluster.filter(target -> !target.isLocal()).isPresent();
  }

  /** Leaves out the settings, which may hold credentials. */
  @Override
  public String toString() {
    return "Spark on " + cluster.map(Cluster::toString).orElse("this machine");
  }
}
