package dev.touchpaper.benchmarks;

import dev.touchpaper.harness.Usage;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** What is compared between set-ups. Less is better for each. */
enum Metric {
  WALL,
  USER,
  SYSTEM,
  PEAK_MEMORY;

  private static final double MIB = 1024 * 1024;

  double of(Usage usage) {
    return switch (this) {
      case WALL -> seconds(usage.wall());
      case USER -> seconds(usage.user());
      case SYSTEM -> seconds(usage.system());
      case PEAK_MEMORY -> usage.peakBytes() / MIB;
    };
  }

  static String describe(Usage usage) {
    return Arrays.stream(values())
        .map(metric -> metric + " " + metric.format(metric.of(usage)))
        .collect(Collectors.joining(", "));
  }

  String format(double value) {
    return this == PEAK_MEMORY
        ? String.format(Locale.ROOT, "%.0f MiB", value)
        : String.format(Locale.ROOT, "%.1f s", value);
  }

  @Override
  public String toString() {
    return Labels.of(this).replace('-', ' ');
  }

  private static double seconds(Duration duration) {
    return duration.toMillis() / 1000.0;
  }
}
