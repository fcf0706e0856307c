package dev.touchpaper.core.settings;

import java.util.Map;

/** A set of Spark settings. A setting in the user's code beats a profile's. */
public enum Profile {
  /** No settings: every outcome is one that stock Spark could have produced. */
  EXACT,
  /** For small data and the most speed. Plans, row order and floating-point sums may change. */
  UNIT,
  /** For large data, or a cluster. */
  E2E;

  public String id() {
    return Ids.of(this);
  }

  public Map<String, String> settings() {
    return switch (this) {
      case EXACT -> Map.of();
      case UNIT ->
          Map.of(
              "spark.sql.shuffle.partitions", "1",
              "spark.default.parallelism", "1",
              "spark.rdd.compress", "false",
              "spark.shuffle.compress", "false",
              "spark.shuffle.spill.compress", "false",
              "spark.dynamicAllocation.enabled", "false",
              "spark.ui.showConsoleProgress", "false",
              "spark.sql.adaptive.enabled", "false");
      case E2E ->
          Map.of(
              "spark.master", "local[*]",
              "spark.executor.heartbeatInterval", "60s",
              "spark.network.timeout", "600s",
              "spark.sql.shuffle.partitions",
                  String.valueOf(2 * Runtime.getRuntime().availableProcessors()));
    };
  }

  public static Profile named(String id) {
    return Ids.find("profile", values(), id);
  }
}
