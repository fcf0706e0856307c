package dev.touchpaper.engine.shortcuts.resultcache;

import dev.touchpaper.engine.support.Library;
import dev.touchpaper.engine.support.LruCache;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.util.Utils;

/** Digests the settings of Spark, of Hadoop, or of a reader. */
final class SettingsDigest {
  /** These name one run, or say how its JVM was started, which {@link Platform} sees for itself. */
  private static final Pattern OF_THIS_RUN =
      Pattern.compile(
          "spark\\.(app\\..*|driver\\.(host|port|bindAddress)|.*[bB]lockManager\\.port|ui\\..*"
              + "|(driver|executor)\\.(extra|default)(JavaOptions|ClassPath|LibraryPath)"
              + "|executorEnv\\..*|pyspark\\.(driver\\.)?python|repl\\..*|submit\\..*|jars(\\..*)?"
              + "|files|archives|home|local\\.dir|authenticate\\.secret|job\\.description"
              + "|sql\\.streaming\\.checkpointLocation)"
              + "|.*\\.warehouse(\\.dir)?|.*javax\\.jdo\\..*|.*hive\\.(exec\\..*dir|downloaded\\..*)");

  /** The settings by which a class of the user's could take part in executing a query. */
  private static final Pattern PLUGS_IN =
      Pattern.compile(
          "spark\\.(?!hadoop\\.|delta\\.|extraListeners|kryo\\.(classesToRegister|registrator)"
              + "|sql\\.(extensions|catalog\\.|queryExecutionListeners|streaming\\.|sources\\.)).*"
              + "|(parquet|orc|io|fs\\.file|mapreduce\\.input)\\..*");

  private static final Pattern CLASS_NAME = Pattern.compile("[a-z]\\w*+(\\.[\\w$]++)++");

  private static final LruCache<Map<String, String>, String> DIGESTS = new LruCache<>(32);

  private SettingsDigest() {}

  /** The map must not change afterwards. */
  static String digestOf(Map<String, String> settings) throws NotReusable {
    String known = DIGESTS.get(settings);
    if (known != null) {
      return known;
    }
    Digest out = new Digest();
    for (Map.Entry<String, String> setting : new TreeMap<>(settings).entrySet()) {
      String name = setting.getKey();
      if (!OF_THIS_RUN.matcher(name).matches()) {
        requireSelfContained(name, String.valueOf(setting.getValue()));
        out.add(name);
        out.add(setting.getValue() == null ? "" : "=" + setting.getValue());
      }
    }
    if (settings.containsKey("spark.kryo.registrator")
        && Boolean.parseBoolean(settings.get("spark.kryo.registrationRequired"))) {
      throw new NotReusable("the setting spark.kryo.registrator");
    }
    String digest = out.finish();
    DIGESTS.put(settings, digest);
    return digest;
  }

  private static void requireSelfContained(String name, String value) throws NotReusable {
    if (name.equals("spark.plugins")
        || name.startsWith("spark.metrics.conf")
        || (name.startsWith("spark.") && value.contains("${"))
        || (PLUGS_IN.matcher(name).matches() && namesUsersClass(value))) {
      throw new NotReusable("the setting " + name);
    }
  }

  private static boolean namesUsersClass(String value) {
    for (Matcher names = CLASS_NAME.matcher(value); names.find(); ) {
      try {
        ClassLoader loader = Utils.getContextOrSparkClassLoader();
        if (!Library.isStock(Class.forName(names.group(), false, loader))) {
          return true;
        }
      } catch (ClassNotFoundException | LinkageError ignored) {
        // It only looks like the name of a class.
      }
    }
    return false;
  }
}
