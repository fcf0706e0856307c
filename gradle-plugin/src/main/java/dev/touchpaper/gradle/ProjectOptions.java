package dev.touchpaper.gradle;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.plugins.PluginOptions;
import java.io.File;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.gradle.api.provider.Provider;

/** Where a project's options come from, in a form that the configuration cache can store. */
final class ProjectOptions {
  private final Provider<Map<String, String>> configured;
  private final Provider<Map<String, String>> properties;
  final File project;
  private final File topFolder;

  ProjectOptions(
      Provider<Map<String, String>> configured,
      Provider<Map<String, String>> properties,
      File project,
      File topFolder) {
    this.configured = configured;
    this.properties = properties;
    this.project = project;
    this.topFolder = topFolder;
  }

  PluginOptions resolve() {
    Properties given = new Properties();
    given.putAll(properties.get());
    return PluginOptions.of(configured.get(), given, project.toPath(), topFolder.toPath());
  }

  /** Without those that only say where files go. */
  Map<String, String> thatATestCanSee() {
    Map<String, String> options = resolve().byName();
    Stream.of(Option.CACHE, Option.CACHE_SIZE, Option.REPORT)
        .map(Option::id)
        .forEach(options::remove);
    return options;
  }
}
