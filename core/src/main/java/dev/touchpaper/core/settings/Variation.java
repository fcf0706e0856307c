package dev.touchpaper.core.settings;

import java.util.List;
import java.util.stream.Stream;

/**
 * Another legal way to run Spark: the value of {@link Option#VARY}, written {@code NAME} or {@code
 * NAME:SEED}. A correct test passes under every one.
 */
public record Variation(Kind kind, int seed) {
  public static final int DEFAULT_SEED = 1;

  /** From the narrowest to the broadest, which is the order that they are blamed in. */
  public enum Kind {
    NO_FOLDING("Rows that are in memory are processed by tasks, not by the driver."),
    NO_BROADCAST("No join is broadcast just because its input is small."),
    RETRIES("Every task loses its first attempt at the last moment, and runs again."),
    REVERSED_ROWS("Rows come in reverse wherever Spark promises no order."),
    SHUFFLED_ROWS("Rows come in a random order wherever Spark promises none."),
    PARTITIONS("Data is split into another number of partitions, which arrive last first.");

    private final String description;

    Kind(String description) {
      this.description = description;
    }

    public String description() {
      return description;
    }

    private boolean takesSeed() {
      return this == SHUFFLED_ROWS || this == PARTITIONS;
    }
  }

  /** One of each kind. */
  public static List<Variation> all(int seed) {
    return Stream.of(Kind.values()).map(kind -> new Variation(kind, seed)).toList();
  }

  /** What {@link Option#VARY} takes for this variation. */
  public String id() {
    return Ids.of(kind) + (kind.takesSeed() ? ":" + seed : "");
  }

  static Variation named(String id) {
    String[] nameAndSeed = id.split(":", 2);
    Kind kind = Ids.find("variation", Kind.values(), nameAndSeed[0]);
    try {
      return new Variation(
          kind, nameAndSeed.length == 1 ? DEFAULT_SEED : Integer.parseInt(nameAndSeed[1]));
    } catch (NumberFormatException unusedBecauseItQuotesTheValue) {
      throw new IllegalArgumentException(
          "a variation's seed must be a 32-bit whole number, not '"
              + Secrets.hideIn(nameAndSeed[1])
              + "'");
    }
  }
}
