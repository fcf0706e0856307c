package dev.touchpaper.engine.hook;

/** Whether a local Spark context is running. Patched classes ask before they call a hook. */
public final class Gate {
  private static volatile boolean open;

  private Gate() {}

  public static boolean isOpen() {
    return open;
  }

  public static void set(boolean isOpen) {
    open = isOpen;
  }
}
