package dev.touchpaper.runner.plan;

import dev.touchpaper.engine.cache.Key;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of several machines' shares of a suite, counted from 1. */
public record Shard(int index, int count) {
  public static final Shard WHOLE = new Shard(1, 1);

  /**
   * Reads the form that users type.
   *
   * @throws IllegalArgumentException unless the text is like {@code 2/5}
   */
  public static Shard parse(String text) {
    Matcher parts = Pattern.compile("([1-9]\\d{0,3})/([1-9]\\d{0,3})").matcher(text);
    if (!parts.matches() || Integer.parseInt(parts.group(1)) > Integer.parseInt(parts.group(2))) {
      throw new IllegalArgumentException(
          "a shard is I/N, with I from 1 to N and N under 10000, not '" + text + "'");
    }
    return new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
  }

  /**
   * This shard's items. It depends on nothing but the arguments, so every machine deals them alike.
   *
   * @param millis by id; with none, an item goes by a hash of its id
   */
  public Set<String> of(Collection<String> ids, Map<String, Long> millis) {
    Set<String> own = new HashSet<>();
    if (millis.isEmpty()) {
      for (String id : ids) {
        if (Long.parseLong(new Key().add(id).toString().substring(0, 8), 16) % count == index - 1) {
          own.add(id);
        }
      }
      return own;
    }
    long typical = millis.values().stream().sorted().toList().get(millis.size() / 2);
    ToLongFunction<String> time = id -> Math.max(1, millis.getOrDefault(id, typical));
    List<String> longestFirst = new ArrayList<>(new TreeSet<>(ids));
    longestFirst.sort(Comparator.comparingLong(time).reversed());
    long[] loads = new long[count];
    for (String id : longestFirst) {
      int lightest = 0;
      for (int shard = 1; shard < count; shard++) {
        lightest = loads[shard] < loads[lightest] ? shard : lightest;
      }
      loads[lightest] += time.applyAsLong(id);
      if (lightest == index - 1) {
        own.add(id);
      }
    }
    return own;
  }
}
