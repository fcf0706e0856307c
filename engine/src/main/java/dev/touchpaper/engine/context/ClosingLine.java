package dev.touchpaper.engine.context;

import static java.util.stream.Collectors.joining;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.core.status.Notices;
import dev.touchpaper.core.status.StatusFile;
import dev.touchpaper.engine.recording.QueryTally;
import dev.touchpaper.engine.support.SelfCheck;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.spark.package$;
import org.jspecify.annotations.Nullable;

/** The one line, at the end of a JVM that started Spark, that says what the engine did. */
public final class ClosingLine implements Runnable {
  private static @Nullable ClosingLine instance;

  private final Settings settings = Settings.ofThisJvm();
  private final String spark;
  private final Thread atExit = new Thread(this, "touchpaper-closing-line");
  private volatile boolean anyLocal;

  /**
   * It names no profile unless the user chose one, since the test kit applies its own as settings.
   */
  private ClosingLine() {
    spark =
        "Spark "
            + package$.MODULE$.SPARK_VERSION()
            + settings.profile().map(profile -> " with profile " + profile.id()).orElse("");
  }

  static synchronized void contextStarted(boolean local) {
    if (instance == null) {
      instance = new ClosingLine();
      Notices.describeBy(instance::text);
      try {
        Runtime.getRuntime().addShutdownHook(instance.atExit);
      } catch (IllegalStateException ignored) {
        // The JVM is shutting down already.
      }
    }
    instance.anyLocal |= local;
    if (local) {
      StatusFile.write(StatusFile.Kind.RAN);
      if (SelfCheck.ON) {
        StatusFile.write(StatusFile.Kind.SELF_CHECKED);
      }
    }
  }

  /** In place of at exit, for a run that ends long before its JVM. */
  public static synchronized void printNow() {
    if (instance != null) {
      Runtime.getRuntime().removeShutdownHook(instance.atExit);
      instance.run();
      instance = null;
    }
  }

  @Override
  public void run() {
    Notices.print(text());
  }

  private String text() {
    if (!anyLocal) {
      return "ran plain " + spark + ", because the master was not local";
    }
    StringJoiner line = new StringJoiner("; ");
    line.add("the engine ran on " + spark);
    QueryTally.summary().ifPresent(line::add);
    settings.value(Option.DISABLE).ifPresent(names -> line.add("switched off: " + names));
    Notices.notes().forEach(line::add);
    SelfCheck.summary().ifPresent(line::add);
    if (settings.isOn(Option.VERBOSE)) {
      line.add(
          Stream.of(Shortcut.values())
              .map(shortcut -> shortcut.id() + "=" + shortcut.runs())
              .collect(joining(" ")));
    }
    return line + QueryTally.obstacles().stream().map(each -> "\n  " + each).collect(joining());
  }
}
