package dev.touchpaper.maven;

import static java.util.stream.Collectors.joining;

import dev.touchpaper.core.launch.AgentEnvironment;
import dev.touchpaper.plugins.PluginOptions;
import dev.touchpaper.report.ReportFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts the engine at the front of each test plugin's {@code argLine}. Only a build extension can: a
 * goal may set the {@code argLine} property, but one that is written in the POM beats it.
 */
public final class EngineParticipant extends AbstractMavenLifecycleParticipant {
  static final String KEY = "dev.touchpaper:touchpaper-maven-plugin";

  private static final String ARG_LINE = "argLine";
  private static final List<String> TEST_PLUGINS =
      List.of(
          "org.apache.maven.plugins:maven-surefire-plugin",
          "org.apache.maven.plugins:maven-failsafe-plugin",
          "org.scalatest:scalatest-maven-plugin");

  private final Set<ReportFolder> reports = new LinkedHashSet<>();

  @Override
  public void afterProjectsRead(MavenSession session) throws MavenExecutionException {
    for (MavenProject project : session.getProjects()) {
      Plugin touchpaper = project.getPlugin(KEY);
      if (touchpaper != null) {
        try {
          PluginOptions options = optionsOf(touchpaper, project, session);
          addAgent(
              project,
              options.jvmFlags().stream().map(AgentEnvironment::quoted).collect(joining(" ")));
          for (ReportFolder report : options.report().stream().toList()) {
            report.clear();
            reports.add(report);
          }
        } catch (IllegalArgumentException | IOException e) {
          throw new MavenExecutionException("Touchpaper: " + e.getMessage(), project.getFile());
        }
      }
    }
  }

  /** Maven calls it after a failed build too. One that ran no tests leaves the last report. */
  @Override
  public void afterSessionEnd(MavenSession session) {
    Logger log = LoggerFactory.getLogger(EngineParticipant.class);
    for (ReportFolder report : reports) {
      try {
        report.write().ifPresent(summary -> summary.lines().forEach(log::info));
      } catch (IOException e) {
        log.warn("Touchpaper: {}", e.getMessage());
      }
    }
    reports.clear();
  }

  static PluginOptions optionsOf(Plugin plugin, MavenProject project, MavenSession session) {
    Map<String, String> configured = new HashMap<>();
    if (plugin.getConfiguration() instanceof Xpp3Dom configuration) {
      for (Xpp3Dom child : configuration.getChildren()) {
        configured.put(child.getName(), Objects.toString(child.getValue(), ""));
      }
    }
    return PluginOptions.of(
        configured,
        session.getUserProperties(),
        project.getBasedir().toPath(),
        Path.of(Objects.toString(session.getExecutionRootDirectory(), "")).toAbsolutePath());
  }

  private static void addAgent(MavenProject project, String flag) {
    // So that ${argLine} has a value if nothing, such as JaCoCo, gives it one later.
    project.getProperties().putIfAbsent(ARG_LINE, "");
    for (String key : TEST_PLUGINS) {
      Plugin plugin = project.getPlugin(key);
      if (plugin != null) {
        prepend(flag, plugin);
        plugin.getExecutions().forEach(execution -> prepend(flag, execution));
      }
    }
  }

  /** First, since the engine cannot restart a JVM in which another agent is at work. */
  private static void prepend(String flag, ConfigurationContainer container) {
    // A copy, because modules and executions may share one.
    Xpp3Dom configuration =
        container.getConfiguration() instanceof Xpp3Dom given
            ? new Xpp3Dom(given)
            : new Xpp3Dom("configuration");
    Xpp3Dom argLine = configuration.getChild(ARG_LINE);
    if (argLine == null) {
      argLine = new Xpp3Dom(ARG_LINE);
      configuration.addChild(argLine);
    }
    String own = argLine.getValue();
    argLine.setValue(flag + " " + (own == null || own.isEmpty() ? "${" + ARG_LINE + "}" : own));
    container.setConfiguration(configuration);
  }
}
