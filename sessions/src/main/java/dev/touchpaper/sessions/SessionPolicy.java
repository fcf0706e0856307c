package dev.touchpaper.sessions;

import dev.touchpaper.core.settings.Profile;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.UUID;
import org.apache.spark.sql.internal.SQLConf;

/** What a kit's session starts with, in whichever language its tests are. */
public final class SessionPolicy {
  public static final String MASTER = "spark.master";

  private static final String CATALOG = "spark.sql.catalogImplementation";

  private SessionPolicy() {}

  /**
   * The settings of a tier, which the user's own replace.
   *
   * @param chosen the profile that the user has picked in place of the tier's
   */
  public static Map<String, String> defaults(boolean endToEnd, Optional<Profile> chosen) {
    Map<String, String> settings = new HashMap<>();
    settings.put("spark.app.name", "touchpaper");
    settings.put("spark.sql.session.timeZone", "UTC");
    // The same on every machine, and enough for a task that waits for another.
    settings.put(MASTER, "local[2]");
    settings.putAll(chosen.orElse(endToEnd ? Profile.E2E : Profile.UNIT).settings());
    return settings;
  }

  /** True also for a key that Spark does not know, since a plugin may read that as it loads. */
  public static boolean isReadAtStart(String key) {
    return !new SQLConf().isModifiable(key);
  }

  /** If not, the session gets a warehouse and a metastore that end with the run. */
  public static boolean projectHasMetastore() {
    return SessionPolicy.class.getResource("/hive-site.xml") != null;
  }

  /**
   * The setting for a new metastore in memory. Derby is also kept from writing its log into the
   * project's folder, if a session with these settings would start it.
   */
  public static Map<String, String> privateMetastore(Map<String, String> settings) {
    if ("hive".equals(settings.getOrDefault(CATALOG, System.getProperty(CATALOG)))) {
      System.getProperties()
          .putIfAbsent("derby.stream.error.method", "java.io.OutputStream.nullOutputStream");
    }
    return Map.of(
        "spark.hadoop.javax.jdo.option.ConnectionURL",
        "jdbc:derby:memory:" + UUID.randomUUID() + ";create=true");
  }

  /** A {@code java.sql.Timestamp} follows the JVM's zone, whatever the session's is. */
  public static void useUtc() {
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
  }

  public static Checkpoint timeZone() {
    TimeZone zone = TimeZone.getDefault();
    return () -> TimeZone.setDefault(zone);
  }
}
