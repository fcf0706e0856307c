package dev.touchpaper.engine.context;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Profile;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.core.status.Notices;
import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Declined;
import dev.touchpaper.engine.hook.Gate;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.variations.ActiveVariation;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.util.Utils;

/** What the engine does for every Spark context, whichever shortcuts are on. */
public final class ContextHooks {
  private static final String CONSTRUCTOR =
      "org.apache.spark.SparkContext#<init>(Lorg/apache/spark/SparkConf;)";
  private static final Pattern LOCAL_MASTER = Pattern.compile("local(\\[.*])?");
  private static final String UI = "spark.ui.enabled";

  private ContextHooks() {}

  /** Works on the context's own copy of the settings; the user's object stays as it was. */
  @Always
  @Redirect(value = CONSTRUCTOR, call = "org.apache.spark.SparkConf#clone")
  public static SparkConf configure(SparkConf given, @Declined String declined) {
    SparkConf conf = given.clone();
    Settings.ofThisJvm().profile().orElse(Profile.EXACT).settings().forEach(conf::setIfMissing);
    String master = conf.get("spark.master", "");
    boolean local = LOCAL_MASTER.matcher(master).matches();
    if (local) {
      noteOwnClassLoader();
      bindLoopback(conf);
      ParallelWorkers.prepareMetastore();
      ActiveVariation.contextStarts(conf, declined);
    }
    Gate.contextStarts(local);
    declined.lines().filter(ContextHooks::isOfUse).forEach(Notices::note);
    ClosingLine.contextStarted(local);
    return conf;
  }

  /** The agent cannot say it as it starts, since most JVMs that lack Spark then never load one. */
  private static void noteOwnClassLoader() {
    if (!ClassLoader.getSystemClassLoader().equals(SparkConf.class.getClassLoader())
        && Settings.ofThisJvm().shortcuts().contains(Shortcut.FAST_START)) {
      Notices.note(
          Shortcut.FAST_START.id() + " stood aside: Spark is not on the system class path");
    }
  }

  /** That the report or the variations stood aside is news only to a run that asked for them. */
  private static boolean isOfUse(String note) {
    return Stream.of(Option.REPORT, Option.VARY)
        .noneMatch(
            option -> note.startsWith(option.id() + " ") && !Settings.ofThisJvm().has(option));
  }

  /** Spark's own suites drive its parts with mocks between contexts, and must find them plain. */
  @Always
  @Before("org.apache.spark.SparkContext$#clearActiveContext")
  public static void stopped() {
    Gate.contextStops();
  }

  @Redirect(
      value = CONSTRUCTOR,
      call = "org.apache.spark.SparkConf#get(Lorg/apache/spark/internal/config/ConfigEntry;)")
  public static Object keepUiOff(SparkConf conf, ConfigEntry<?> entry) {
    if (entry.key().equals(UI) && !asksForUi(conf)) {
      return false;
    }
    return conf.get(entry);
  }

  private static boolean asksForUi(SparkConf conf) {
    return conf.contains(UI) || conf.contains("spark.ui.port");
  }

  /** The executor's host must match the driver's, or tasks would get another locality. */
  private static void bindLoopback(SparkConf conf) {
    // This also makes Spark settle the default now, which a later context on a cluster will need.
    String host = org.apache.spark.internal.config.package$.MODULE$.DRIVER_HOST_ADDRESS().key();
    boolean chosenByUser =
        conf.contains(host)
            || conf.contains("spark.driver.bindAddress")
            || System.getenv("SPARK_LOCAL_IP") != null
            || System.getenv("SPARK_LOCAL_HOSTNAME") != null;
    if (!chosenByUser) {
      conf.set(host, "localhost");
      Utils.setCustomHostname("localhost");
    }
  }

  /** Spark looks its own host up as it loads, and fails for good if the name is not known. */
  @Always
  @Redirect(
      value = "org.apache.spark.util.Utils$#findLocalInetAddress",
      call = "java.net.InetAddress#getLocalHost")
  public static InetAddress localHost() {
    try {
      return InetAddress.getLocalHost();
    } catch (UnknownHostException e) {
      return InetAddress.getLoopbackAddress();
    }
  }

  @After("org.apache.spark.sql.internal.SharedState$#resolveWarehousePath")
  public static String warehouse(String resolved, @Arg(0) SparkConf conf) {
    boolean isDefault = resolved.equals(Utils.resolveURI("spark-warehouse").toString());
    return isDefault && !conf.contains("spark.sql.warehouse.dir")
        ? ParallelWorkers.warehouse(resolved)
        : resolved;
  }
}
