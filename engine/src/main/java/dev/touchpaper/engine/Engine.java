package dev.touchpaper.engine;

import dev.touchpaper.engine.agent.DirectInstall;

/** Puts the engine into a JVM that was started without {@code -javaagent}. */
public final class Engine {
  private Engine() {}

  /**
   * Applies the engine to the Spark that this class can see, and opens the JDK modules that Spark
   * needs. Call it before Spark's classes load. It starts no Spark, and does nothing where there is
   * none or where the engine is in place already. If the engine cannot apply, one line on standard
   * error says why.
   *
   * @throws IllegalArgumentException if an {@link Option} is mistyped
   */
  public static void install() {
    Option.validate();
    DirectInstall.into(Engine.class.getClassLoader());
  }
}
