package dev.touchpaper.engine.agent;

import dev.touchpaper.core.jvm.JdkInternals;
import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.status.Notices;
import dev.touchpaper.engine.context.ClosingLine;
import dev.touchpaper.engine.recording.EventLog;
import dev.touchpaper.engine.reset.SparkReset;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The engine in a class loader that a build has made for one run of tests, in a JVM that outlives
 * it. The sbt plugin calls the copy of this class that is in that loader.
 */
public final class Guest {
  /** In its turbo mode, sbt keeps the loader of the libraries from run to run. */
  private static final AtomicBoolean PATCHED = new AtomicBoolean();

  private Guest() {}

  /**
   * Called as the loader is made, which need not lead to a run, and before the build loads its test
   * frameworks there.
   *
   * @param options by name
   */
  public static void prepare(Map<String, String> options) {
    Settings.giveToThisCopy(options);
    if (Settings.ofThisJvm().has(Option.REPORT) && !PATCHED.getAndSet(true)) {
      FrameworkInstall.into(Guest.class.getClassLoader());
    }
  }

  public static void begin() {
    DirectInstall.asGuestInto(Guest.class.getClassLoader());
    EventLog.begin();
  }

  /** A context that the tests left running would keep its threads and memory in the build's JVM. */
  public static void end() {
    ClosingLine.printNow();
    EventLog.end();
    if (JdkInternals.hasInitialized(
        Guest.class.getClassLoader(), "org.apache.spark.SparkContext$")) {
      try {
        SparkReset.run();
      } catch (IOException | ReflectiveOperationException | LinkageError e) {
        Notices.print("the tests' Spark could not be stopped: " + e);
      }
    }
  }
}
