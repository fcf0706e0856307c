package dev.touchpaper.runner.plan;

import dev.touchpaper.core.cache.Key;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of several machines' shares of a suite, counted from 1. No machine sees what another runs, so
 * an item's shard may depend only on what they are all known to have: its id, and their command.
 * Times count only if that command names them.
 *
 * @param timings the digest of the times that balance the shares; empty if none do
 */
public record Shard(int index, int count, String timings) {
  public static final Shard WHOLE = new Shard(1, 1, "");

  private static final int DIGITS = 8;

  /**
   * Reads the form that users type.
   *
   * @throws IllegalArgumentException unless the text is like {@code 2/5} or {@code 2/5@0123abcd}
   */
  public static Shard parse(String text) {
    Matcher parts =
        Pattern.compile("([1-9]\\d{0,3})/([1-9]\\d{0,3})(?:@([0-9a-f]{" + DIGITS + "}))?")
            .matcher(text);
    if (!parts.matches() || Integer.parseInt(parts.group(1)) > Integer.parseInt(parts.group(2))) {
      throw new IllegalArgumentException(
          "a shard is I/N or I/N@DIGEST, with I from 1 to N and N under 10000, not '" + text + "'");
    }
    return new Shard(
        Integer.parseInt(parts.group(1)),
        Integer.parseInt(parts.group(2)),
        Objects.toString(parts.group(3), ""));
  }

  /**
   * This shard's items.
   *
   * @param millis this machine's times, by id
   * @throws IllegalArgumentException if the shard names other times
   */
  public Set<String> of(Collection<String> ids, Map<String, Long> millis) {
    requireAgreement(millis);
    Map<String, Integer> balanced = timings.isEmpty() ? Map.of() : balance(millis);
    Set<String> own = new HashSet<>(ids);
    own.removeIf(id -> balanced.getOrDefault(id, byHash(id)) != index - 1);
    return own;
  }

  /** Throws {@link IllegalArgumentException} if the shard names other times than these. */
  public void requireAgreement(Map<String, Long> millis) {
    if (!timings.isEmpty() && !timings.equals(digest(millis))) {
      throw new IllegalArgumentException(
          "the shards are to be balanced by the timings "
              + timings
              + ", and this machine has "
              + (millis.isEmpty() ? "none" : digest(millis)));
    }
  }

  /** How to have these times balance the shards, if they do not. */
  public Optional<String> advice(Map<String, Long> millis) {
    return count == 1 || millis.isEmpty() || !timings.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The shards go by name, since another machine may have other timings. To balance them"
                + " by these, give each machine --shard I/"
                + count
                + "@"
                + digest(millis));
  }

  static String digest(Map<String, Long> millis) {
    return new Key().add(new TreeMap<>(millis)).toString().substring(0, DIGITS);
  }

  private int byHash(String id) {
    return (int) (Long.parseLong(new Key().add(id).toString().substring(0, 8), 16) % count);
  }

  /** Deals out all that has a time, whether or not this machine has found it. */
  private Map<String, Integer> balance(Map<String, Long> millis) {
    ToLongFunction<String> time = id -> Math.max(1, millis.getOrDefault(id, 0L));
    List<String> longestFirst = new ArrayList<>(new TreeSet<>(millis.keySet()));
    longestFirst.sort(Comparator.comparingLong(time).reversed());
    Map<String, Integer> shards = new HashMap<>();
    long[] loads = new long[count];
    for (String id : longestFirst) {
      int lightest = 0;
      for (int shard = 1; shard < count; shard++) {
        lightest = loads[shard] < loads[lightest] ? shard : lightest;
      }
      loads[lightest] += time.applyAsLong(id);
      shards.put(id, lightest);
    }
    return shards;
  }
}
