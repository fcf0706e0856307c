package dev.touchpaper.kit;

import dev.touchpaper.sessions.Checkpoint;
import dev.touchpaper.sessions.Cluster;
import dev.touchpaper.sessions.SessionPolicy;

/** What Spark's users read from the JVM rather than from their session. */
final class JvmDefaults {
  /** Where a Connect client's {@code builder().getOrCreate()} looks for its server. */
  private static final String REMOTE = "spark.remote";

  private JvmDefaults() {}

  static void apply(Launch launch) {
    SessionPolicy.useUtc();
    launch.cluster().filter(Cluster::isConnect).ifPresent(c -> System.setProperty(REMOTE, c.url()));
  }

  static Checkpoint checkpoint() {
    Checkpoint zone = SessionPolicy.timeZone();
    String remote = System.getProperty(REMOTE);
    return () -> {
      zone.restore();
      if (remote == null) {
        System.clearProperty(REMOTE);
      } else {
        System.setProperty(REMOTE, remote);
      }
    };
  }
}
