package dev.touchpaper.core.settings;

import java.util.Locale;
import java.util.StringJoiner;

/** The names that users type for enum constants: {@code CACHE_SIZE} is {@code cache-size}. */
final class Ids {
  private Ids() {}

  static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  static <E extends Enum<E>> E find(String kind, E[] constants, String id) {
    StringJoiner valid = new StringJoiner(", ");
    for (E constant : constants) {
      if (of(constant).equals(id)) {
        return constant;
      }
      valid.add(of(constant));
    }
    throw new IllegalArgumentException(
        "unknown " + kind + " '" + Secrets.hideIn(id) + "'; the valid ones are: " + valid);
  }
}
