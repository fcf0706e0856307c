package dev.touchpaper.maven;

import dev.touchpaper.core.launch.AgentEnvironment;
import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** The engine's options, as one project gives them. */
record PluginOptions(Map<Option, String> values) {
  /**
   * A property on Maven's command line beats the plugin's configuration.
   *
   * @throws IllegalArgumentException for an unknown name or a bad value
   */
  static PluginOptions of(Plugin plugin, MavenProject project, MavenSession session) {
    Map<Option, String> values = new EnumMap<>(Option.class);

    if (plugin.getConfiguration() instanceof Xpp3Dom configuration) {
      for (Xpp3Dom child : configuration.getChildren()) {
        values.put(Option.named(child.getName()), Objects.toString(child.getValue(), ""));
      }
    }
    values.putAll(Option.in(session.getUserProperties()));
    values.values().removeIf(String::isBlank);
    Settings unused = Settings.DEFAULTS.with(values);
    values.computeIfPresent(
        Option.CACHE, (cache, path) -> project.getBasedir().toPath().resolve(path).toString());
    // From where Maven runs, so that the modules of a build share one report.
    values.computeIfPresent(
        Option.REPORT,
        (report, path) -> Path.of(session.getExecutionRootDirectory()).resolve(path).toString());
    return new PluginOptions(values);
  }

  /** One word of an {@code argLine}. */
  String agentFlag() {
    StringJoiner arguments = new StringJoiner(",", "=", "").setEmptyValue("");
    values.forEach((option, value) -> arguments.add(option.id() + "=" + value));
    return AgentEnvironment.quoted(AgentEnvironment.agentFlag() + arguments);
  }
}
