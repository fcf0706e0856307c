package dev.touchpaper.assertions;

import java.util.List;
import java.util.stream.IntStream;

/** Pairs the names in a file with a schema's, which may be in another letter case. */
final class FieldNames {
  private FieldNames() {}

  /** The position of the name, or -1. Case is overlooked only where that leaves one candidate. */
  static int find(String name, List<String> names) {
    if (names.contains(name)) {
      return names.indexOf(name);
    }
    int[] alike =
        IntStream.range(0, names.size()).filter(i -> names.get(i).equalsIgnoreCase(name)).toArray();
    return alike.length == 1 ? alike[0] : -1;
  }
}
