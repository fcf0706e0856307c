package dev.touchpaper.engine;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.status.StatusFile;
import dev.touchpaper.engine.agent.DirectInstall;
import java.util.Map;

/** Puts the engine into a JVM that was started without {@code -javaagent}. */
public final class Engine {
  private Engine() {}

  /**
   * Applies the engine to the Spark that this class can see, and opens the JDK modules that Spark
   * needs. Call it before Spark's classes load. It starts no Spark, and does nothing where there is
   * none or where the engine is in place already. If the engine cannot apply, one line on standard
   * error says why. On the plain side of {@code touchpaper verify} it only opens the modules.
   *
   * @throws IllegalArgumentException if an {@link Option} is mistyped
   */
  public static void install() {
    Settings.parse(Map.of());
    StatusFile.acknowledge();
    DirectInstall.into(Engine.class.getClassLoader());
  }

  /**
   * Like {@link #install}, but with fast start: this JVM may be replaced by one that runs {@code
   * main} again, with the agent. So call it only before the program has read its input or changed
   * anything outside the JVM.
   *
   * @throws IllegalArgumentException if an {@link Option} is mistyped
   */
  public static void installWithFastStart() {
    Settings.parse(Map.of());
    StatusFile.acknowledge();
    DirectInstall.byRestartInto(Engine.class.getClassLoader());
  }
}
