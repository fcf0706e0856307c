package dev.touchpaper.build.extension;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.build.maven.MojoRun;
import dev.touchpaper.build.maven.Recording;
import dev.touchpaper.build.maven.Setting;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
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

  private @Nullable InputFinder inputs;

  @Override
  public synchronized void beforeMojoExecution(MojoExecutionEvent event)
      throws MojoExecutionException {
    String file = event.getSession().getUserProperties().getProperty(Recording.FILE_PROPERTY);
    if (file == null) {
      return;
    }
    try {
      if (inputs == null) {
        inputs = new InputFinder(event.getSession());
      }
      inputs.addDependenciesOf(event.getProject());
      Parameters parameters = new Parameters(event);
      MojoRun run = describe(event, parameters);
      runs.add(run);
      if (List.of(MojoRun.SUREFIRE, MojoRun.SCALATEST).contains(run.plugin())) {
        parameters.set("skipTests", true);
      }
      Files.write(Path.of(file), inputs.recordingOf(runs).toBytes());
    } catch (ReflectiveOperationException | IOException e) {
      throw new MojoExecutionException("Touchpaper cannot record the build", e);
    }
  }

  private MojoRun describe(MojoExecutionEvent event, Parameters parameters) {
    MojoExecution execution = event.getExecution();
    String plugin = execution.getArtifactId();
    Map<Setting, List<String>> settings = new EnumMap<>(Setting.class);
    Setting.of(plugin).forEach(each -> settings.put(each, parameters.texts(each.parameter())));
    addSurroundings(event, settings);
    try {
      switch (plugin) {
        case MojoRun.COMPILER -> addCompilation(event, parameters, settings);
        case MojoRun.SUREFIRE, MojoRun.SCALATEST -> addTestRun(event, settings);
        case MojoRun.RESOURCES ->
            settings.put(Setting.FILTERS, parameters.texts("buildFilters", "filters"));
        case MojoRun.ENFORCER ->
            settings.put(Setting.ENFORCER_RULES, parameters.elementsIn("rules"));
        default -> {}
      }
    } catch (ReflectiveOperationException
        | DependencyResolutionRequiredException
        | RepositoryException e) {
      // The message may have a repository's URL, and Maven will give it anyway.
      settings.put(
          Setting.PROBLEM, List.of(plugin + " cannot be followed: " + e.getClass().getName()));
    }
    // What the tests themselves read is no input of the build's.
    settings.put(
        Setting.NAMED_PATHS,
        NamedPaths.of(event, plugin.equals(MojoRun.SUREFIRE) ? null : parameters.configuration()));
    return new MojoRun(
        event.getProject().getBasedir().getPath(),
        plugin,
        execution.getVersion(),
        execution.getGoal(),
        Objects.toString(execution.getLifecyclePhase(), ""),
        parameters.configured(),
        settings,
        plugin.equals(MojoRun.RESOURCES) ? parameters.resources() : List.of());
  }

  private static void addSurroundings(
      MojoExecutionEvent event, Map<Setting, List<String>> settings) {
    MavenProject project = event.getProject();
    settings.put(Setting.BUILD_FOLDER, List.of(project.getBuild().getDirectory()));
    settings.put(
        Setting.CLASS_FOLDERS,
        List.of(
            project.getBuild().getOutputDirectory(), project.getBuild().getTestOutputDirectory()));
    settings.put(Setting.JAVA_HOME, List.of(System.getProperty("java.home")));
    settings.put(
        Setting.PLUGIN_DEPENDENCIES,
        event.getExecution().getPlugin().getDependencies().stream()
            .map(Dependency::getArtifactId)
            .toList());
  }

  private static void addCompilation(
      MojoExecutionEvent event, Parameters parameters, Map<Setting, List<String>> settings)
      throws ReflectiveOperationException, DependencyResolutionRequiredException {
    MavenProject project = event.getProject();
    boolean tests = event.getExecution().getGoal().equals("testCompile");
    settings.put(
        Setting.CLASS_PATH,
        tests ? project.getTestClasspathElements() : project.getCompileClasspathElements());
    settings.put(
        Setting.JVM_FLAGS,
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
            .filter(flag -> flag.startsWith("--add-"))
            .toList());
    if (parameters.configured().contains("annotationProcessorPaths")) {
      settings.put(Setting.PROCESSOR_PATH, parameters.call("resolveProcessorPathEntries"));
    }
  }

  private void addTestRun(MojoExecutionEvent event, Map<Setting, List<String>> settings)
      throws DependencyResolutionRequiredException, RepositoryException {
    MavenProject project = event.getProject();
    MavenSession session = event.getSession();
    Map<String, String> versions = new TreeMap<>();
    for (Artifact each : project.getArtifacts()) {
      versions.put(each.getGroupId() + ":" + each.getArtifactId(), each.getBaseVersion());
    }
    settings.put(Setting.VERSIONS, Parameters.textsOf(versions));
    settings.put(Setting.CLASS_PATH, project.getTestClasspathElements());
    settings.put(Setting.USER_PROPERTIES, Parameters.textsOf(session.getUserProperties()));
    settings.put(Setting.LOCAL_REPOSITORY, List.of(session.getLocalRepository().getBasedir()));
    settings.put(
        Setting.TOP_FOLDER, Stream.ofNullable(System.getenv("MAVEN_PROJECTBASEDIR")).toList());
    settings.computeIfPresent(
        Setting.ARG_LINE,
        (setting, line) -> List.of(withLateProperties(String.join(" ", line), project)));
    settings.put(
        Setting.LAUNCHER, PlatformJars.missingFrom(versions, requireNonNull(repositories), event));
  }

  /** Surefire replaces these itself, so that an earlier goal can set them. */
  private static String withLateProperties(String argLine, MavenProject project) {
    String line = argLine;
    for (String name : project.getProperties().stringPropertyNames()) {
      line = line.replace("@{" + name + "}", project.getProperties().getProperty(name));
    }
    return line;
  }

  @Override
  public void afterMojoExecutionSuccess(MojoExecutionEvent event) {}

  @Override
  public void afterExecutionFailure(MojoExecutionEvent event) {}
}
