package dev.touchpaper.build.extension;

import dev.touchpaper.build.maven.MojoRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.maven.execution.MojoExecutionEvent;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;

/** The parts of the JUnit Platform that Surefire would add to a project's class path. */
final class PlatformJars {
  private static final String LAUNCHER = "org.junit.platform:junit-platform-launcher";
  private static final String JUPITER = "org.junit.jupiter:junit-jupiter-engine";
  private static final String VINTAGE = "org.junit.vintage:junit-vintage-engine";

  /** For JUnit 4 alone, which brings no Platform of its own. */
  private static final List<String> FOR_JUNIT_4 =
      List.of(LAUNCHER + ":1.14.5", VINTAGE + ":5.14.5");

  private PlatformJars() {}

  /**
   * @param versions of the project's dependencies, by group and artifact
   */
  static List<String> missingFrom(
      Map<String, String> versions, RepositorySystem repositories, MojoExecutionEvent event)
      throws RepositoryException {
    CollectRequest collect = new CollectRequest();
    collect.setRepositories(event.getProject().getRemoteProjectRepositories());
    for (String coordinates : wanted(versions, event.getExecution().getVersion())) {
      collect.addDependency(new Dependency(new DefaultArtifact(coordinates), "runtime"));
    }
    List<String> jars = new ArrayList<>();
    for (ArtifactResult result :
        repositories
            .resolveDependencies(
                event.getSession().getRepositorySession(), new DependencyRequest(collect, null))
            .getArtifactResults()) {
      Artifact artifact = result.getArtifact();
      if (!versions.containsKey(artifact.getGroupId() + ":" + artifact.getArtifactId())) {
        jars.add(artifact.getFile().getPath());
      }
    }
    return jars;
  }

  private static List<String> wanted(Map<String, String> versions, String surefireVersion) {
    String platform = versions.get("org.junit.platform:junit-platform-commons");
    boolean hasJunit4 = versions.containsKey("junit:junit");
    if (platform == null) {
      return hasJunit4 ? FOR_JUNIT_4 : List.of();
    }
    List<String> wanted = new ArrayList<>(List.of(LAUNCHER + ":" + platform));
    String api = versions.get("org.junit.jupiter:junit-jupiter-api");
    boolean lacksEngine = api != null && !versions.containsKey(JUPITER);
    if (lacksEngine) {
      wanted.add(JUPITER + ":" + api);
    }
    // An old Surefire adds Vintage only where it has had to add Jupiter's engine too.
    if (hasJunit4 && (lacksEngine || !MojoRun.hasOldTestClassPath(surefireVersion))) {
      wanted.add(VINTAGE + ":" + platform.replaceFirst("^1\\.", "5."));
    }
    return wanted;
  }
}
