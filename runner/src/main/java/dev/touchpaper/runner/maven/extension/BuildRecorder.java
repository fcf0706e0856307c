package dev.touchpaper.runner.maven.extension;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.runner.maven.MojoRun;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.model.Dependency;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/**
 * Runs inside the user's Maven, as it runs {@code mvn test}. It writes down each goal, and has the
 * ones that run tests skip them.
 */
public final class BuildRecorder implements MojoExecutionListener {
  private final List<MojoRun> runs = new ArrayList<>();

  /** Set by Maven. */
  @Nullable RepositorySystem repositories;

  @Override
  public void beforeMojoExecution(MojoExecutionEvent event) throws MojoExecutionException {
    String file = event.getSession().getUserProperties().getProperty(MojoRun.FILE_PROPERTY);
    if (file == null) {
      return;
    }
    MojoExecution execution = event.getExecution();
    Parameters parameters = new Parameters(event);
    Map<String, Object> values = parameters.values();
    try {
      addSurroundings(event, values);
      switch (execution.getArtifactId()) {
        case MojoRun.COMPILER -> addCompilation(event, parameters, values);
        case MojoRun.SUREFIRE -> addTestRun(event, values);
        default -> {}
      }
    } catch (ReflectiveOperationException
        | DependencyResolutionRequiredException
        | RepositoryException e) {
      values.put(MojoRun.PROBLEM, execution.getArtifactId() + " cannot be followed: " + e);
    }
    try {
      if (List.of(MojoRun.SUREFIRE, MojoRun.SCALATEST).contains(execution.getArtifactId())) {
        parameters.set("skipTests", true);
      }
      write(
          new MojoRun(
              event.getProject().getBasedir().getPath(),
              execution.getArtifactId(),
              execution.getVersion(),
              execution.getGoal(),
              Objects.toString(execution.getLifecyclePhase(), ""),
              parameters.configured(),
              values),
          file);
    } catch (ReflectiveOperationException | IOException e) {
      throw new MojoExecutionException("Touchpaper cannot record the build", e);
    }
  }

  private synchronized void write(MojoRun run, String file) throws IOException {
    runs.add(run);
    try (ObjectOutputStream out =
        new ObjectOutputStream(new BufferedOutputStream(new FileOutputStream(file)))) {
      out.writeObject(runs.toArray(new MojoRun[0]));
    }
  }

  private static void addSurroundings(MojoExecutionEvent event, Map<String, Object> values) {
    MavenProject project = event.getProject();
    Set<String> poms = new TreeSet<>();
    for (MavenProject module : event.getSession().getProjects()) {
      for (MavenProject each = module; each != null; each = each.getParent()) {
        if (each.getFile() != null) {
          poms.add(each.getFile().getPath());
        }
      }
    }
    values.put(MojoRun.POMS, new ArrayList<>(poms));
    values.put(MojoRun.BUILD_FOLDER, project.getBuild().getDirectory());
    values.put(
        MojoRun.CLASS_FOLDERS,
        List.of(
            project.getBuild().getOutputDirectory(), project.getBuild().getTestOutputDirectory()));
    values.put(MojoRun.JAVA_HOME, System.getProperty("java.home"));
    values.put(
        MojoRun.PLUGIN_DEPENDENCIES,
        event.getExecution().getPlugin().getDependencies().stream()
            .map(Dependency::getArtifactId)
            .toList());
  }

  private static void addCompilation(
      MojoExecutionEvent event, Parameters parameters, Map<String, Object> values)
      throws ReflectiveOperationException, DependencyResolutionRequiredException {
    MavenProject project = event.getProject();
    boolean tests = event.getExecution().getGoal().equals("testCompile");
    values.put(
        MojoRun.CLASS_PATH,
        List.copyOf(
            tests ? project.getTestClasspathElements() : project.getCompileClasspathElements()));
    values.put(
        MojoRun.JVM_FLAGS,
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
            .filter(flag -> flag.startsWith("--add-"))
            .toList());
    if (parameters.configured().contains("annotationProcessorPaths")) {
      values.put(MojoRun.PROCESSOR_PATH, parameters.call("resolveProcessorPathEntries"));
    }
  }

  private void addTestRun(MojoExecutionEvent event, Map<String, Object> values)
      throws DependencyResolutionRequiredException, RepositoryException {
    MavenProject project = event.getProject();
    MavenSession session = event.getSession();
    Map<String, String> versions = new TreeMap<>();
    project
        .getArtifacts()
        .forEach(
            each ->
                versions.put(
                    each.getGroupId() + ":" + each.getArtifactId(), each.getBaseVersion()));
    values.put(MojoRun.VERSIONS, versions);
    values.put(MojoRun.CLASS_PATH, List.copyOf(project.getTestClasspathElements()));
    values.put(MojoRun.PROJECT_PROPERTIES, new HashMap<>(project.getProperties()));
    values.put(MojoRun.USER_PROPERTIES, new HashMap<>(session.getUserProperties()));
    values.put(MojoRun.LOCAL_REPOSITORY, session.getLocalRepository().getBasedir());
    values.put(
        MojoRun.LAUNCHER, PlatformJars.missingFrom(versions, requireNonNull(repositories), event));
  }

  @Override
  public void afterMojoExecutionSuccess(MojoExecutionEvent event) {}

  @Override
  public void afterExecutionFailure(MojoExecutionEvent event) {}
}
