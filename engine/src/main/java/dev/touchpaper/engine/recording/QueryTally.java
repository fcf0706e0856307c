package dev.touchpaper.engine.recording;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.core.status.StatusFile;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Counts the queries whose results were reused, and what the others cost, by reason and line. */
public final class QueryTally {
  private static final boolean VERBOSE = Settings.ofThisJvm().isOn(Option.VERBOSE);
  private static final int MOST_LINES = 3;

  private static final class Cost {
    long queries;
    long nanos;
    final Map<String, Long> nanosByLine = new HashMap<>();
  }

  private static final AtomicLong QUERIES = new AtomicLong();
  private static final AtomicLong REUSED = new AtomicLong();
  private static final Map<String, Cost> COSTS = new HashMap<>();
  private static final ThreadLocal<@Nullable String> OBSTACLE = new ThreadLocal<>();

  private QueryTally() {}

  public static void asked() {
    QUERIES.incrementAndGet();
  }

  public static void reused() {
    REUSED.incrementAndGet();
    Shortcut.RESULT_CACHE.ran();
  }

  /** A warm JVM counts each run apart. */
  public static void reset() {
    QUERIES.set(0);
    REUSED.set(0);
    synchronized (COSTS) {
      COSTS.clear();
    }
  }

  /**
   * To be called on the action's thread, as it ends.
   *
   * @param pythonLine where Python called the action from, if it did
   */
  public static void executed(String reason, long nanos, Optional<String> pythonLine) {
    if (VERBOSE) {
      StatusFile.write(StatusFile.Kind.EXECUTED, nanos + " " + reason);
      Optional<String> line = pythonLine.or(() -> Call.current().lines().stream().findFirst());
      synchronized (COSTS) {
        Cost cost = COSTS.computeIfAbsent(reason, key -> new Cost());
        cost.queries++;
        cost.nanos += nanos;
        line.ifPresent(where -> cost.nanosByLine.merge(where, nanos, Long::sum));
      }
    }
  }

  /** Tells the report why this thread's action can never be reused; null if it can. */
  public static void reportObstacle(@Nullable String reason) {
    OBSTACLE.set(reason);
  }

  static Optional<String> takeObstacle() {
    Optional<String> reason = Optional.ofNullable(OBSTACLE.get());
    OBSTACLE.remove();
    return reason;
  }

  /** For the closing line; empty if no query was run with {@code result-cache} on. */
  public static Optional<String> summary() {
    return QUERIES.get() == 0
        ? Optional.empty()
        : Optional.of("reused the results of " + REUSED + " of " + QUERIES + " queries");
  }

  /** A line for each reason, the costliest first. It is empty unless the run is verbose. */
  public static List<String> obstacles() {
    synchronized (COSTS) {
      return COSTS.entrySet().stream()
          .sorted(Comparator.comparingLong(entry -> -entry.getValue().nanos))
          .map(entry -> describe(entry.getKey(), entry.getValue()))
          .toList();
    }
  }

  private static String describe(String reason, Cost cost) {
    String lines =
        cost.nanosByLine.entrySet().stream()
            .sorted(Comparator.comparingLong(entry -> -entry.getValue()))
            .limit(MOST_LINES)
            .map(entry -> entry.getKey() + " " + seconds(entry.getValue()))
            .collect(Collectors.joining(", "));
    return "executed "
        + cost.queries
        + " in "
        + seconds(cost.nanos)
        + ", for "
        + reason
        + (lines.isEmpty() ? "" : " (" + lines + ")");
  }

  private static String seconds(long nanos) {
    return String.format(Locale.ROOT, "%.1f s", nanos / 1e9);
  }
}
