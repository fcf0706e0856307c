package dev.touchpaper.maven;

import java.util.List;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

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

  @Override
  public void afterProjectsRead(MavenSession session) throws MavenExecutionException {
    for (MavenProject project : session.getProjects()) {
      Plugin touchpaper = project.getPlugin(KEY);
      if (touchpaper != null) {
        try {
          addAgent(project, PluginOptions.of(touchpaper, project, session).agentFlag());
        } catch (IllegalArgumentException e) {
          throw new MavenExecutionException("Touchpaper: " + e.getMessage(), project.getFile());
        }
      }
    }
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
