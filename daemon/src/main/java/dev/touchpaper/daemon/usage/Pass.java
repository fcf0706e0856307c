package dev.touchpaper.daemon.usage;

import dev.touchpaper.core.cache.Key;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * That some tests of a class or module passed, and with what.
 *
 * @param setup a {@link Setup}'s digest
 * @param filter what picked the tests, where only that can tell which were meant; or empty
 * @param uses the fingerprint of each dependency
 */
public record Pass(String setup, String filter, Set<String> tests, Map<String, String> uses) {
  private static final String SETUP = "setup";
  private static final String FILTER = "filter";
  private static final String TEST = "+";
  private static final String USE = " ";

  /** Stands for a test whose name may hold a secret, as a parameter's value may be. */
  public static String digestOf(String test) {
    return new Key().add(test).toString();
  }

  /** The uses of two runs, which may have seen one thing in two states. */
  public static Map<String, String> merge(Map<String, String> some, Map<String, String> others) {
    Map<String, String> both = new HashMap<>(some);
    others.forEach(
        (key, now) -> both.merge(key, now, (one, two) -> one.equals(two) ? one : Use.UNKNOWN));
    return both;
  }

  Map<String, String> toEntries(Function<String, List<String>> portable) {
    Map<String, String> entries = new TreeMap<>(Map.of(SETUP, setup, FILTER, filter));
    tests.forEach(test -> entries.put(TEST + test, ""));
    uses.forEach((key, fingerprint) ->
        portable.apply(key).forEach(each -> entries.put(USE + each, fingerprint)));
    return entries;
  }

  public static Pass fromEntries(Map<String, String> entries) {
    return new Pass(
        entries.getOrDefault(SETUP, ""),
        entries.getOrDefault(FILTER, ""),
        startingWith(TEST, entries).keySet(),
        startingWith(USE, entries));
  }

  private static Map<String, String> startingWith(String prefix, Map<String, String> entries) {
    Map<String, String> found = new TreeMap<>();
    entries.forEach((key, value) -> {
      if (key.startsWith(prefix)) {
        found.put(key.substring(prefix.length()), value);
      }
    });
    return found;
  }

  /** The files and folders that it used. */
  public List<Path> paths(Path project) {
    return uses.keySet().stream()
        .filter(Use::isPath)
        .map(Use::nameIn)
        .map(name -> project.resolve(name).normalize())
        .toList();
  }
}
