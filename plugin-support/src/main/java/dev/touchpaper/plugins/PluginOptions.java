package dev.touchpaper.plugins;

import dev.touchpaper.core.launch.AgentEnvironment;
import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.daemon.RecorderAgent;
import dev.touchpaper.report.ReportFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.StringJoiner;

/**
 * The engine's options, as one project of a build gives them.
 *
 * @param topFolder where the build was started
 */
public record PluginOptions(Map<Option, String> values, Path topFolder) {
  /**
   * A property on the command line beats the project's configuration.
   *
   * @param configured by the options' names
   * @param properties all of the command line's, of which some start with {@code touchpaper.}
   * @throws IllegalArgumentException for an unknown name or a bad value
   */
  public static PluginOptions of(
      Map<String, String> configured, Properties properties, Path project, Path topFolder) {
    Map<Option, String> values = new EnumMap<>(Option.class);
    configured.forEach((name, value) -> values.put(Option.named(name), value));
    values.putAll(Option.in(properties));
    values.values().removeIf(String::isBlank);
    Settings unused = Settings.DEFAULTS.with(values);
    values.computeIfPresent(Option.CACHE, (cache, path) -> project.resolve(path).toString());
    // So that the projects of a build share one report.
    values.computeIfPresent(Option.REPORT, (report, path) -> topFolder.resolve(path).toString());
    return new PluginOptions(values, topFolder);
  }

  /**
   * They go before the build's own, since no JVM can be restarted once another agent is at work.
   */
  public List<String> jvmFlags() {
    List<String> flags = new ArrayList<>(List.of(agentFlag()));
    if (Settings.ofThisJvm().with(values).isOn(Option.CHANGED)) {
      flags.addAll(RecorderAgent.flagsToSelect(topFolder));
    }
    return flags;
  }

  /** The engine alone, for a JVM of the runner's. */
  public String agentFlag() {
    StringJoiner arguments = new StringJoiner(",", "=", "").setEmptyValue("");
    byName().forEach((name, value) -> arguments.add(name + "=" + value));
    return AgentEnvironment.agentFlag() + arguments;
  }

  public Map<String, String> byName() {
    Map<String, String> named = new LinkedHashMap<>();
    values.forEach((option, value) -> named.put(option.id(), value));
    return named;
  }

  public Optional<ReportFolder> report() {
    return Optional.ofNullable(values.get(Option.REPORT)).map(Path::of).map(ReportFolder::new);
  }
}
