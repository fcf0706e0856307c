package dev.touchpaper.core.settings;

import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The value of each {@link Option}. A command parses them once and passes this down. Hooks have no
 * caller of Touchpaper's to get it from, so they read {@link #ofThisJvm}.
 */
public final class Settings {
  /** Every option at its default. */
  public static final Settings DEFAULTS = new Settings(Map.of());

  private static final long DEFAULT_CACHE_MEGABYTES = 2048;

  private static volatile Map<Option, String> ofThisCopy = Map.of();

  private final Map<Option, String> values = new EnumMap<>(Option.class);

  /** A blank value stands for none. */
  private Settings(Map<Option, String> given) {
    for (Map.Entry<Option, String> option : given.entrySet()) {
      if (!option.getValue().isBlank()) {
        values.put(option.getKey(), option.getValue().strip());
      }
    }
  }

  /** From the system properties as they are now or, failing those, the environment. */
  public static Settings ofThisJvm() {
    Map<Option, String> given = new EnumMap<>(Option.class);
    for (Option option : Option.values()) {
      String value =
          System.getProperty(option.property(), System.getenv(option.environmentVariable()));
      if (value != null) {
        given.put(option, value);
      }
    }
    given.putAll(ofThisCopy);
    return new Settings(given);
  }

  /** Options, by name, for a JVM whose system properties other copies of the engine read too. */
  public static void giveToThisCopy(Map<String, String> options) {
    Map<Option, String> named = new EnumMap<>(Option.class);
    options.forEach((name, value) -> named.put(Option.named(name), value));
    ofThisCopy = named;
  }

  /**
   * For an entry point: {@link #ofThisJvm}, under the options that it was itself given.
   *
   * @throws IllegalArgumentException for an unknown name or a bad value
   */
  public static Settings parse(Map<Option, String> given) {
    Option.in(System.getProperties());
    return ofThisJvm().with(given);
  }

  /**
   * These settings, with some replaced.
   *
   * @throws IllegalArgumentException with what would be valid, if any value is bad
   */
  public Settings with(Map<Option, String> changes) {
    Map<Option, String> merged = new EnumMap<>(Option.class);
    merged.putAll(values);
    merged.putAll(changes);
    Settings changed = new Settings(merged);
    for (Option option : changed.values.keySet()) {
      changed.check(option);
    }
    return changed;
  }

  private void check(Option option) {
    switch (option) {
      case PROFILE -> profile();
      case DISABLE -> shortcuts();
      case VARY -> variation();
      case CACHE_SIZE -> require(option, "[1-9][0-9]{0,8}", "a whole number of megabytes");
      case CHANGED, SELF_CHECK, VERBOSE -> require(option, "true|false", "true or false");
      case CACHE, CLUSTER, SCRATCH, REPORT -> {}
    }
  }

  private void require(Option option, String pattern, String expected) {
    String value = value(option).orElse("");
    if (!value.matches(pattern)) {
      throw new IllegalArgumentException(
          option.id() + " must be " + expected + ", not '" + Secrets.hideIn(value) + "'");
    }
  }

  /** The options that have a value, as typed. */
  public Map<Option, String> values() {
    return Collections.unmodifiableMap(values);
  }

  public Optional<String> value(Option option) {
    return Optional.ofNullable(values.get(option));
  }

  public boolean has(Option option) {
    return values.containsKey(option);
  }

  public boolean isOn(Option option) {
    return "true".equals(values.get(option));
  }

  /** Empty if the user picked none, since the kit then has a default of its own. */
  public Optional<Profile> profile() {
    return value(Option.PROFILE).map(Profile::named);
  }

  /** Those that are not switched off. */
  public Set<Shortcut> shortcuts() {
    return EnumSet.complementOf(Shortcut.named(value(Option.DISABLE).orElse("")));
  }

  public Optional<Variation> variation() {
    return value(Option.VARY).map(Variation::named);
  }

  /** Absolute, since JVMs under a command may start in other directories. */
  public Path cacheFolder() {
    String named = values.get(Option.CACHE);
    return (named == null ? defaultCacheFolder() : Path.of(named)).toAbsolutePath();
  }

  private static Path defaultCacheFolder() {
    for (String variable : List.of("XDG_CACHE_HOME", "LOCALAPPDATA")) {
      String folder = System.getenv(variable);
      if (folder != null && !folder.isEmpty()) {
        return Path.of(folder, "touchpaper");
      }
    }
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    return Path.of(home, ".cache", "touchpaper");
  }

  public long cacheMegabytes() {
    String given = values.get(Option.CACHE_SIZE);
    return given == null ? DEFAULT_CACHE_MEGABYTES : Long.parseLong(given);
  }

  /** As environment variables, which mean the same in any directory. */
  public Map<String, String> environment() {
    Map<String, String> environment = new TreeMap<>();
    values.forEach((option, value) -> environment.put(option.environmentVariable(), value));
    environment.put(Option.CACHE.environmentVariable(), cacheFolder().toString());
    environment.computeIfPresent(
        Option.REPORT.environmentVariable(),
        (name, folder) -> Path.of(folder).toAbsolutePath().normalize().toString());
    return environment;
  }
}
