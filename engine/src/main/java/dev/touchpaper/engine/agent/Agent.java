package dev.touchpaper.engine.agent;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.status.Notices;
import dev.touchpaper.core.status.StatusFile;
import dev.touchpaper.engine.start.Restart;
import dev.touchpaper.engine.start.Resumption;
import dev.touchpaper.engine.warm.WarmUp;
import dev.touchpaper.engine.weave.Overlay;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Map;

/** Puts the engine into a JVM that was started with {@code -javaagent}. */
public final class Agent {
  private static final int USAGE_ERROR = 2;

  /** Spark's own programs that run no tests and start no local context. */
  private static final List<String> SPARK_SERVICES =
      List.of(
          "org.apache.spark.launcher.",
          "org.apache.spark.executor.",
          "org.apache.spark.deploy.master.",
          "org.apache.spark.deploy.worker.",
          "org.apache.spark.deploy.history.");

  private static boolean started;

  private Agent() {}

  /** Called by {@code Premain}, once for each time that the jar is on the command line. */
  public static void start(String arguments, Instrumentation instrumentation)
      throws ReflectiveOperationException {
    if (arguments.equals(Resumption.LAST_AGENT)) {
      Resumption.agentsHaveStarted();
      return;
    }
    try {
      if (arguments.equals(FallbackAgent.ARGUMENTS)) {
        FallbackAgent.giveWay();
      } else {
        setOptions(arguments);
      }
      Settings.parse(Map.of());
    } catch (IllegalArgumentException e) {
      Notices.print(String.valueOf(e.getMessage()));
      System.exit(USAGE_ERROR);
    }
    if (started || isSparkService()) {
      return;
    }
    started = true;
    StatusFile.acknowledge();
    if (StatusFile.plainSparkIsAsked()) {
      DirectInstall.prepareJvm();
      return;
    }
    ClassLoader system = ClassLoader.getSystemClassLoader();
    if (Resumption.resume()) {
      DirectInstall.skip();
      if (WarmUp.isAsked()) {
        WarmUp.runSampleAndExit();
      }
    } else if (Overlay.hasSpark(system)) {
      DirectInstall.into(system, overlay -> Restart.attempt(overlay, List.of()));
      if (WarmUp.isAsked()) {
        WarmUp.exitWithoutSample();
      }
    } else {
      instrumentation.addTransformer(new LoaderWatch());
    }
    JacocoInstall.start(instrumentation);
    if (Settings.ofThisJvm().has(Option.REPORT)) {
      FrameworkInstall.start(system, instrumentation);
    }
  }

  /** Arguments are {@code name=value}, separated by commas. A value may have commas of its own. */
  private static void setOptions(String arguments) {
    if (arguments.isEmpty()) {
      return;
    }
    for (String argument : arguments.split(",(?=[a-z-]+=)", -1)) {
      String[] nameAndValue = argument.split("=", 2);
      Option option = Option.named(nameAndValue[0]);
      if (nameAndValue.length == 1) {
        throw new IllegalArgumentException(
            option.id() + " needs a value: " + option.id() + "=" + option.valueLabel());
      }
      System.setProperty(option.property(), nameAndValue[1]);
    }
  }

  private static boolean isSparkService() {
    String command = System.getProperty("sun.java.command", "");
    for (String service : SPARK_SERVICES) {
      if (command.startsWith(service)) {
        return true;
      }
    }
    return false;
  }
}
