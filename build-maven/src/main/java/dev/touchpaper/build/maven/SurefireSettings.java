package dev.touchpaper.build.maven;

import static java.util.stream.Collectors.joining;

import dev.touchpaper.core.files.Folders;
import dev.touchpaper.runner.project.Rules;
import dev.touchpaper.runner.project.TestModule;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** How one execution of Surefire would run a module's tests. */
record SurefireSettings(MojoRun run) implements TestGoal {
  private static final String PLATFORM = "org.junit.platform:junit-platform-commons";
  private static final String JUNIT_4 = "junit:junit";

  private static final String CLASS_ORDER = "junit.jupiter.testclass.order.default";

  /**
   * They shape Surefire's own output and how it talks to its forks, and cannot change a verdict.
   */
  private static final Set<String> HARMLESS =
      Set.of(
          """
          consoleOutputReporter disableXmlReport enableOutErrElements enableProcessChecker
          enablePropertiesElement encoding failIfNoSpecifiedTests forkNode
          forkedProcessExitTimeoutInSeconds printSummary redirectTestOutputToFile reportFormat
          reportTestTimestamp shutdown stackTraceFilterPrefixes stackTraceMaxFrames
          statelessTestsetInfoReporter statelessTestsetReporter tempDir testSourceDirectory
          trimStackTrace useFile useManifestOnlyJar useModulePath\
          """
              .split("\\s+"));

  /** The user properties with which the runner itself starts Maven. */
  private static final Set<String> OWN_PROPERTIES =
      Set.of(Recording.FILE_PROPERTY, "maven.ext.class.path");

  private boolean isSkipped() {
    return run.is(Setting.SKIP) || run.is(Setting.SKIP_TESTS) || run.is(Setting.SKIP_EXEC);
  }

  /** Whether Surefire would do anything: with no test classes, it seldom does. */
  @Override
  public boolean hasEffect() throws IOException {
    return !isSkipped()
        && (run.is(Setting.FAIL_IF_NO_TESTS)
            || !Folders.classesIn(List.of(testFolder())).isEmpty());
  }

  @Override
  public Optional<String> obstacle() throws IOException {
    if (run.text(Setting.FORK_COUNT).matches("0[0.]*C?")) {
      return Optional.of("the tests run in Maven's own JVM");
    } else if (run.text(Setting.USE_SYSTEM_CLASS_LOADER).equals("false")) {
      return Optional.of("Surefire has useSystemClassLoader=false");
    } else if (run.number(Setting.SKIP_AFTER_FAILURE_COUNT) > 1) {
      return Optional.of("Surefire stops after several failures");
    } else if ((run.text(Setting.INCLUDES) + run.text(Setting.EXCLUDES)).contains("#")) {
      return Optional.of("Surefire's includes or excludes name methods");
    } else if (ordersClasses()) {
      return Optional.of("JUnit is told in what order to run classes");
    } else if (!Set.of("configurationParameters")
        .containsAll(run.map(Setting.PROVIDER_PROPERTIES).keySet())) {
      return Optional.of("Surefire has provider properties");
    } else if (run.paths(Setting.CLASS_FOLDERS).stream()
        .anyMatch(folder -> Files.exists(folder.resolve("module-info.class")))) {
      return Optional.of("the project has a module-info.java");
    }
    return frameworkObstacle().or(() -> run.configuredBeyond(HARMLESS));
  }

  /** Why Surefire might run the tests with another provider, or other engines. */
  private Optional<String> frameworkObstacle() {
    Map<String, String> versions = run.map(Setting.VERSIONS);
    String platform = versions.get(PLATFORM);
    boolean hasGroups = !(run.text(Setting.GROUPS) + run.text(Setting.EXCLUDED_GROUPS)).isEmpty();
    List<String> ownDependencies = run.list(Setting.PLUGIN_DEPENDENCIES);
    if (versions.containsKey("org.testng:testng")) {
      return Optional.of("the project has TestNG");
    } else if (versions.containsKey("org.junit.platform:junit-platform-runner")) {
      return Optional.of("the project has junit-platform-runner");
    } else if (!List.of("junit-jupiter-engine").containsAll(ownDependencies)
        || (!ownDependencies.isEmpty() && versions.containsKey(JUNIT_4))) {
      return Optional.of("Surefire has dependencies of its own");
    } else if (ownDependencies.isEmpty()
        && versions.containsKey("org.junit.jupiter:junit-jupiter-api")
        && !versions.containsKey("org.junit.jupiter:junit-jupiter-engine")
        && run.version().matches("2\\.22.*|3\\.0\\.0-M[1-3]")) {
      return Optional.of("Surefire " + run.version() + " does not add Jupiter's engine");
    } else if (platform != null && MojoRun.isBefore(run.version(), 2, 22)) {
      return Optional.of("Surefire " + run.version() + " does not know the JUnit Platform");
    } else if (platform != null && MojoRun.isBefore(platform, 1, 8)) {
      return Optional.of("the project's JUnit Platform is older than 1.8");
    } else if (platform == null && MojoRun.isBefore(versions.getOrDefault(JUNIT_4, "0.0"), 4, 12)) {
      return Optional.of("the project has neither the JUnit Platform nor JUnit 4.12 or later");
    } else if (platform == null && hasGroups) {
      return Optional.of("Surefire picks JUnit 4 categories");
    }
    return Optional.empty();
  }

  /** JUnit can order only the classes that it is given together, as Surefire gives them. */
  private boolean ordersClasses() throws IOException {
    Properties inFiles = new Properties();
    for (Path folder : run.paths(Setting.CLASS_FOLDERS)) {
      Path file = folder.resolve("junit-platform.properties");
      if (Files.exists(file)) {
        try (InputStream in = Files.newInputStream(file)) {
          inFiles.load(in);
        }
      }
    }
    return inFiles.containsKey(CLASS_ORDER)
        || junitParameters().containsKey(CLASS_ORDER)
        || systemProperties().containsKey(CLASS_ORDER)
        || run.text(Setting.ARG_LINE).contains(CLASS_ORDER);
  }

  private Path testFolder() {
    return run.path(Setting.TEST_CLASSES_DIRECTORY);
  }

  @Override
  public TestModule module(Path project) throws IOException {
    Map<String, String> environment = new TreeMap<>();
    run.list(Setting.TOP_FOLDER).forEach(folder -> environment.put("MAVEN_PROJECTBASEDIR", folder));
    environment.putAll(run.map(Setting.ENVIRONMENT_VARIABLES));
    return new TestModule(
        Folders.resourceName(project, Path.of(run.module())),
        run.path(Setting.WORKING_DIRECTORY),
        run.path(Setting.JAVA_HOME),
        Stream.concat(testClassPath().stream(), run.paths(Setting.LAUNCHER).stream()).toList(),
        List.of(testFolder()),
        run.list(Setting.INCLUDES).isEmpty() ? defaultIncludes() : run.list(Setting.INCLUDES),
        run.list(Setting.EXCLUDES).isEmpty() ? List.of("**/*$*") : run.list(Setting.EXCLUDES),
        run.commaSeparated(Setting.GROUPS),
        run.commaSeparated(Setting.EXCLUDED_GROUPS),
        jvmFlags(),
        systemProperties(),
        environment,
        junitParameters(),
        !run.text(Setting.REUSE_FORKS).equals("false"),
        rules(),
        run.path(Setting.REPORTS_DIRECTORY));
  }

  private List<Path> testClassPath() {
    List<Path> classPath = new ArrayList<>(run.paths(Setting.CLASS_PATH));
    classPath.remove(run.paths(Setting.CLASS_FOLDERS).get(1));
    classPath.add(0, testFolder());
    classPath.addAll(run.paths(Setting.ADDITIONAL_CLASS_PATH));
    return classPath.stream().distinct().toList();
  }

  Rules rules() {
    return new Rules(
        run.configured().contains(Setting.FORK_COUNT.parameter())
            ? OptionalInt.of(forkCount())
            : OptionalInt.empty(),
        Optional.of(run.number(Setting.FORK_TIMEOUT))
            .filter(seconds -> seconds > 0)
            .map(Duration::ofSeconds),
        run.number(Setting.SKIP_AFTER_FAILURE_COUNT) == 1,
        run.is(Setting.FAIL_IF_NO_TESTS),
        run.is(Setting.TEST_FAILURE_IGNORE));
  }

  /** With a C after it, the number is for each core. */
  private int forkCount() {
    String count = run.text(Setting.FORK_COUNT);
    int cores = Runtime.getRuntime().availableProcessors();
    return Math.max(
        1,
        count.endsWith("C")
            ? (int) (Double.parseDouble(count.replace("C", "")) * cores)
            : run.number(Setting.FORK_COUNT));
  }

  private List<String> defaultIncludes() {
    return MojoRun.isBefore(run.version(), 2, 20)
        ? List.of("**/Test*", "**/*Test", "**/*TestCase")
        : List.of("**/Test*", "**/*Test", "**/*Tests", "**/*TestCase");
  }

  private List<String> jvmFlags() throws IOException {
    List<String> flags = commandLine(Setting.ARG_LINE);
    // Surefire sets the default once the JVM has started, so it beats a bare -ea.
    if (!run.is(Setting.ENABLE_ASSERTIONS)) {
      flags.add("-da");
    } else if (!flags.contains("-da") && !flags.contains("-disableassertions")) {
      flags.add("-ea");
    }
    return flags;
  }

  private Map<String, String> systemProperties() {
    Map<String, String> properties = run.map(Setting.SYSTEM_PROPERTIES);
    properties.putAll(run.map(Setting.SYSTEM_PROPERTY_VARIABLES));
    properties.putAll(run.map(Setting.USER_PROPERTIES));
    properties.keySet().removeAll(OWN_PROPERTIES);
    properties.put("basedir", run.module());
    properties.put("localRepository", run.text(Setting.LOCAL_REPOSITORY));
    String end = MojoRun.hasOldTestClassPath(run.version()) ? File.pathSeparator : "";
    properties.put(
        "surefire.test.class.path",
        testClassPath().stream().map(Path::toString).collect(joining(File.pathSeparator, "", end)));
    return properties;
  }

  private Map<String, String> junitParameters() throws IOException {
    Properties parsed = new Properties();
    parsed.load(
        new StringReader(
            run.map(Setting.PROVIDER_PROPERTIES).getOrDefault("configurationParameters", "")));
    Map<String, String> parameters = new TreeMap<>();
    parsed.forEach((key, value) -> parameters.put(key.toString(), value.toString()));
    return parameters;
  }
}
