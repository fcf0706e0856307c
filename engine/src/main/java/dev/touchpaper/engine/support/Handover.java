package dev.touchpaper.engine.support;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What the first JVM tells the one that it restarts as. The values pass through a file, so none may
 * hold the program's arguments or the user's properties.
 */
public enum Handover {
  PROCESS_ID,
  OVERLAY,
  NOTES,
  CLASS_PATH,

  /** How many flags the first JVM had. The second has those first. */
  FLAG_COUNT,
  /** The jar after {@code -jar}, if there was one. The second JVM is given its main class. */
  JAR,
  /** The run's temporary folder, which the second JVM deletes or passes on. */
  SCRATCH,
  /** The name of the project's record of earlier runs. */
  WORKLOAD,
  /** The archive of the libraries, in use or not, if the cache has a whole one. */
  ARCHIVE,
  /**
   * The list of archived classes, if the archive is in use; empty if they are not to be preloaded.
   */
  CLASS_LIST,
  /** The first JVM's heap limit, if the second has another collector. */
  MAX_MEMORY,
  /** The first JVM's stack size, if the second has a larger one. */
  STACK_BYTES,
  /** Set if the second JVM does without C2. */
  C1_ONLY,
  /** The file that the second JVM notes its {@link LargeTasks} in. */
  LARGE_TASKS;

  public static final String PROPERTY_PREFIX = "dev.touchpaper.restart.";

  private static final Map<Handover, String> RECEIVED = new ConcurrentHashMap<>();

  private String property() {
    return PROPERTY_PREFIX + name();
  }

  public String flag(Object value) {
    return "-D" + property() + "=" + value;
  }

  public Optional<String> value() {
    return Optional.ofNullable(RECEIVED.get(this));
  }

  /**
   * Takes the values out of the system properties, and returns whether they were meant for this
   * JVM.
   */
  public static boolean receive() {
    for (Handover each : values()) {
      String value = System.clearProperty(each.property());
      if (value != null) {
        RECEIVED.put(each, value);
      }
    }
    // A test may start a JVM with its own JVM's flags, and so with these.
    if (!RECEIVED.isEmpty()
        && !String.valueOf(ProcessHandle.current().pid()).equals(RECEIVED.get(PROCESS_ID))) {
      RECEIVED.clear();
    }
    return !RECEIVED.isEmpty();
  }
}
