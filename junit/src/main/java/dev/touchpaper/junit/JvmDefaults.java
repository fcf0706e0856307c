package dev.touchpaper.junit;

import dev.touchpaper.sessions.Checkpoint;
import dev.touchpaper.sessions.Cluster;
import java.time.ZoneOffset;
import java.util.TimeZone;

/** What Spark's users read from the JVM rather than from their session. */
final class JvmDefaults {
  /** Where a Connect client's {@code builder().getOrCreate()} looks for its server. */
  private static final String REMOTE = "spark.remote";

  private JvmDefaults() {}

  static void apply(Launch launch) {
    // java.sql.Timestamp and Date follow the JVM's zone, whatever the session's is.
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
    launch.cluster().filter(Cluster::isConnect).ifPresent(c -> System.setProperty(REMOTE, c.url()));
  }

  static Checkpoint checkpoint() {
    TimeZone zone = TimeZone.getDefault();
    String remote = System.getProperty(REMOTE);
    return () -> {
      TimeZone.setDefault(zone);
      if (remote == null) {
        System.clearProperty(REMOTE);
      } else {
        System.setProperty(REMOTE, remote);
      }
    };
  }
}
