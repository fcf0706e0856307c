package dev.touchpaper.engine.hook;

/** Which kind of Spark context is running. Patched classes ask before they call a hook. */
public final class Gate {
  private static volatile boolean local;
  private static volatile boolean onCluster;

  private Gate() {}

  public static boolean isLocal() {
    return local;
  }

  public static boolean isLocalOrIdle() {
    return !onCluster;
  }

  public static void contextStarts(boolean isLocal) {
    local = isLocal;
    onCluster = !isLocal;
  }

  public static void contextStops() {
    local = false;
    onCluster = false;
  }
}
