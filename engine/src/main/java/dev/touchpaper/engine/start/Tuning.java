package dev.touchpaper.engine.start;

import java.util.ArrayList;
import java.util.List;

/**
 * JVM flags for a short, cold run. A flag is left out wherever the user has a say in its matter.
 */
final class Tuning {
  /** Below this, the parallel collector's fixed generations leave a test noticeably less room. */
  private static final long SMALLEST_HEAP_FOR_PARALLEL = 2L << 30;

  private Tuning() {}

  static List<String> flagsFor(JavaCommand command) {
    List<String> flags = new ArrayList<>();
    String extra = System.getenv("LAB_FLAGS");
    if (extra != null) {
      return extra.isEmpty() ? flags : new ArrayList<>(List.of(extra.split(" ")));
    }
    if (!command.hasFlag("-XX:[+-]Use\\w+GC")
        && Runtime.getRuntime().maxMemory() >= SMALLEST_HEAP_FOR_PARALLEL) {
      flags.add("-XX:+UseParallelGC");
    }
    return flags;
  }
}
