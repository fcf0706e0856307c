package dev.touchpaper.build.extension;

import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.DependencyManagement;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.repository.RepositoryPolicy;

/** The snapshots and version ranges of a build, which can change while its POMs do not. */
final class MovingVersions {
  private static final Pattern RANGE = Pattern.compile("[\\[(].*,.*|LATEST|RELEASE");

  private final MavenSession session;
  private final Set<String> folders = new TreeSet<>();

  private Instant nextUpdate = Instant.MAX;

  MovingVersions(MavenSession session) {
    this.session = session;
  }

  void add(MavenProject module) {
    List<RemoteRepository> repositories = module.getRemoteProjectRepositories();
    for (Artifact each : module.getArtifacts()) {
      add(each.getGroupId(), each.getArtifactId(), each.getBaseVersion(), repositories);
    }
    for (Artifact each : module.getPluginArtifacts()) {
      if (each.isSnapshot()) {
        add(
            each.getGroupId(),
            each.getArtifactId(),
            each.getBaseVersion(),
            module.getRemotePluginRepositories());
      }
    }
    List<Dependency> declared = new ArrayList<>(module.getDependencies());
    for (MavenProject each = module; each != null; each = each.getParent()) {
      if (each.getFile() == null) {
        add(each.getGroupId(), each.getArtifactId(), each.getVersion(), repositories);
      }
      DependencyManagement managed = each.getOriginalModel().getDependencyManagement();
      if (managed != null) {
        managed.getDependencies().stream()
            .filter(dependency -> "import".equals(dependency.getScope()))
            .forEach(declared::add);
      }
    }
    for (Dependency each : declared) {
      add(
          Expressions.expand(each.getGroupId(), module, session),
          Expressions.expand(each.getArtifactId(), module, session),
          Expressions.expand(each.getVersion(), module, session),
          repositories);
    }
  }

  private void add(String group, String name, String version, List<RemoteRepository> repositories) {
    boolean snapshot = version.endsWith("SNAPSHOT");
    if ((!snapshot && !RANGE.matcher(version).matches()) || isBuiltHere(group, name, version)) {
      return;
    }
    Path versions =
        Path.of(session.getLocalRepository().getBasedir(), group.replace('.', '/'), name);
    folders.add((snapshot ? versions.resolve(version) : versions).toString());
    for (RemoteRepository repository : repositories) {
      RepositoryPolicy policy = repository.getPolicy(snapshot);
      if (policy.isEnabled() && (!session.isOffline() || repository.getProtocol().equals("file"))) {
        String overriding = session.getRepositorySession().getUpdatePolicy();
        Instant due = due(Objects.requireNonNullElse(overriding, policy.getUpdatePolicy()));
        nextUpdate = Collections.min(List.of(nextUpdate, due));
      }
    }
  }

  private boolean isBuiltHere(String group, String name, String version) {
    return session.getProjects().stream()
        .anyMatch(each ->
            List.of(each.getGroupId(), each.getArtifactId(), each.getVersion())
                .equals(List.of(group, name, version)));
  }

  /** An interval counts from Maven's last look, whenever that was, so it may end at any time. */
  private static Instant due(String updatePolicy) {
    ZoneId zone = ZoneId.systemDefault();
    return switch (updatePolicy) {
      case RepositoryPolicy.UPDATE_POLICY_NEVER -> Instant.MAX;
      case RepositoryPolicy.UPDATE_POLICY_DAILY ->
          LocalDate.now(zone).plusDays(1).atStartOfDay(zone).toInstant();
      default -> Instant.EPOCH;
    };
  }

  /** Where they are in the local repository. */
  List<String> folders() {
    return List.copyOf(folders);
  }

  /** When Maven would next ask a remote repository about any of them. */
  Instant nextUpdate() {
    return nextUpdate;
  }
}
