package dev.touchpaper.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.touchpaper.core.launch.AgentEnvironment;
import java.nio.file.Path;
import java.util.Map;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.DefaultMavenExecutionRequest;
import org.apache.maven.execution.DefaultMavenExecutionResult;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EngineParticipantTest {
  @TempDir Path folder;

  private final DefaultMavenExecutionRequest request = new DefaultMavenExecutionRequest();

  private static Plugin plugin(String key, Map<String, String> settings) {
    Plugin plugin = new Plugin();
    plugin.setGroupId(key.substring(0, key.indexOf(':')));
    plugin.setArtifactId(key.substring(key.indexOf(':') + 1));
    Xpp3Dom configuration = new Xpp3Dom("configuration");
    settings.forEach((name, value) -> {
      configuration.addChild(new Xpp3Dom(name));
      configuration.getChild(name).setValue(value);
    });
    plugin.setConfiguration(configuration);
    return plugin;
  }

  @SuppressWarnings("deprecation") // The other constructors need a running Maven.
  private String argLine(Map<String, String> options, Map<String, String> surefireSettings)
      throws MavenExecutionException {
    Plugin surefire = plugin("org.apache.maven.plugins:maven-surefire-plugin", surefireSettings);
    MavenProject project = new MavenProject();
    project.setFile(folder.resolve("pom.xml").toFile());
    project.getBuild().addPlugin(plugin(EngineParticipant.KEY, options));
    project.getBuild().addPlugin(surefire);
    new EngineParticipant()
        .afterProjectsRead(
            new MavenSession(null, request, new DefaultMavenExecutionResult(), project));
    return ((Xpp3Dom) surefire.getConfiguration()).getChild("argLine").getValue();
  }

  @Test
  void theAgentComesBeforeTheProjectsOwnFlags() throws Exception {
    assertThat(argLine(Map.of(), Map.of("argLine", "@{jacoco} -Xmx1g")))
        .isEqualTo(AgentEnvironment.quoted(AgentEnvironment.agentFlag()) + " @{jacoco} -Xmx1g");
    assertThat(argLine(Map.of(), Map.of())).endsWith(" ${argLine}");
  }

  @Test
  void theCommandLineBeatsThePomAndACacheIsTheModules() throws Exception {
    request.getUserProperties().setProperty("touchpaper.profile", "e2e");

    assertThat(argLine(Map.of("profile", "unit", "cache", "mine"), Map.of()))
        .contains("=profile=e2e,cache=" + folder.resolve("mine"));
  }

  @Test
  void aMistypedOptionStopsTheBuild() {
    assertThatThrownBy(() -> argLine(Map.of("profile", "unti"), Map.of()))
        .isInstanceOf(MavenExecutionException.class)
        .hasMessageContainingAll("unti", "exact");
  }
}
