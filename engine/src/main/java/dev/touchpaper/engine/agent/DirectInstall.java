package dev.touchpaper.engine.agent;

import dev.touchpaper.core.jvm.JdkInternals;
import dev.touchpaper.core.launch.AgentEnvironment;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.core.status.Notices;
import dev.touchpaper.core.status.StatusFile;
import dev.touchpaper.engine.shortcuts.scalalambdas.LambdaLinker;
import dev.touchpaper.engine.start.Restart;
import dev.touchpaper.engine.support.ParallelForks;
import dev.touchpaper.engine.weave.Overlay;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * Installs the engine by defining the patched classes before anything asks for the originals. No
 * transformer stays registered, so the JVM goes on using its class-data archive at full speed.
 */
public final class DirectInstall {
  private static final AtomicBoolean DONE = new AtomicBoolean();

  private static volatile boolean isGuest;

  private DirectInstall() {}

  public static void into(ClassLoader loader) {
    into(loader, overlay -> {});
  }

  /** For a loader that will be closed while its JVM runs on. */
  static void asGuestInto(ClassLoader loader) {
    isGuest = true;
    into(loader);
  }

  /** For a JVM that was started without the agent. Returns only if it has not been restarted. */
  public static void byRestartInto(ClassLoader loader) {
    into(loader, overlay -> Restart.attempt(overlay, AgentEnvironment.flags(Settings.ofThisJvm())));
  }

  /**
   * Installs the engine, unless that is done.
   *
   * @param first gets the overlay before it is installed, and may end the JVM
   */
  static void into(ClassLoader loader, Consumer<Overlay> first) {
    if (DONE.getAndSet(true) || !Overlay.hasSpark(loader)) {
      return;
    }
    prepareJvm();
    Overlay overlay = StatusFile.plainSparkIsAsked() ? null : Overlay.of(loader).orElse(null);
    if (overlay == null) {
      return;
    }
    first.accept(overlay);
    for (String name : overlay.classes().keySet()) {
      if (JdkInternals.hasLoaded(loader, name.replace('/', '.'))) {
        if (!LoaderWatch.serves(loader)) {
          Notices.plainSpark(name.replace('/', '.') + " was loaded before the engine");
        }
        return;
      }
    }
    try {
      linkLambdas();
      Definitions.define(overlay.classes(), loader);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** For a JVM that has the overlay on its class path. */
  static void skip() {
    DONE.set(true);
    prepareJvm();
    linkLambdas();
  }

  /** The one shortcut that patches nothing of Spark's. */
  static void linkLambdas() {
    // A guest's linker would serve the whole JVM, from a loader that is closed.
    if (!isGuest && Settings.ofThisJvm().shortcuts().contains(Shortcut.SCALA_LAMBDAS)) {
      LambdaLinker.install();
    }
  }

  /** Does what Spark's own launcher does with flags. */
  static void prepareJvm() {
    JdkInternals.openModulesForSpark();
    ParallelForks.announce();
    // Arrow fails without this, however open the modules are.
    System.getProperties().putIfAbsent("io.netty.tryReflectionSetAccessible", "true");
  }
}
