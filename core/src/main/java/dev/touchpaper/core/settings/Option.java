package dev.touchpaper.core.settings;

import java.util.EnumMap;
import java.util.Map;
import java.util.Properties;

/**
 * Every option, declared once. Each can be given as a flag ({@code --cache-size}), an agent
 * argument ({@code cache-size=}), a system property ({@code touchpaper.cache-size}) or an
 * environment variable ({@code TOUCHPAPER_CACHE_SIZE}).
 */
public enum Option {
  PROFILE("NAME", "Spark settings to supply: exact (the default), unit or e2e."),
  DISABLE("NAMES", "Shortcuts to switch off, separated by commas, or all."),
  CACHE("DIR", "The cache folder. By default, touchpaper in the user's cache folder."),
  CACHE_SIZE("MB", "The size that the cache folder is trimmed to. By default, 2048."),
  CLUSTER("URL", "The master or Spark Connect URL that the test kit's end-to-end tests run on."),
  SCRATCH("URI", "A location for end-to-end tests' files that the cluster can reach too."),
  CHANGED("BOOLEAN", "Skip the tests that passed before, if nothing that they used has changed."),
  REPORT("DIR", "Write a report there on where the run's time went."),
  VARY("VARIATION", "Run Spark in another legal way, NAME or NAME:SEED, as touchpaper shake does."),
  SELF_CHECK("BOOLEAN", "Also do each shortcut's work Spark's way, and fail on any difference."),
  VERBOSE(
      "BOOLEAN",
      "Add to the closing line how often each shortcut ran, and why queries were executed.");

  private static final String PROPERTY_PREFIX = "touchpaper.";

  private final String valueLabel;
  private final String description;

  Option(String valueLabel, String description) {
    this.valueLabel = valueLabel;
    this.description = description;
  }

  /** The name in flags and agent arguments. */
  public String id() {
    return Ids.of(this);
  }

  public String property() {
    return PROPERTY_PREFIX + id();
  }

  public String environmentVariable() {
    return "TOUCHPAPER_" + name();
  }

  public String valueLabel() {
    return valueLabel;
  }

  /** Whether the flag takes no value. */
  public boolean isSwitch() {
    return this == CHANGED || this == SELF_CHECK || this == VERBOSE;
  }

  public String description() {
    return description;
  }

  /**
   * The option with this {@link #id}.
   *
   * @throws IllegalArgumentException with the valid names, if there is none
   */
  public static Option named(String id) {
    return Ids.find("option", values(), id);
  }

  /**
   * The options among some properties.
   *
   * @throws IllegalArgumentException for an unknown name
   */
  public static Map<Option, String> in(Properties properties) {
    Map<Option, String> options = new EnumMap<>(Option.class);
    for (String name : properties.stringPropertyNames()) {
      if (name.startsWith(PROPERTY_PREFIX)) {
        options.put(named(name.substring(PROPERTY_PREFIX.length())), properties.getProperty(name));
      }
    }
    return options;
  }
}
