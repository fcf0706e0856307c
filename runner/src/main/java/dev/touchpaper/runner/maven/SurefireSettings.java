package dev.touchpaper.runner.maven;

import dev.touchpaper.engine.support.Folders;
import dev.touchpaper.runner.project.TestModule;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.maven.surefire.shared.utils.cli.CommandLineException;
import org.apache.maven.surefire.shared.utils.cli.CommandLineUtils;

/** How one execution of Surefire would run a module's tests. */
record SurefireSettings(MojoRun run) {
  private static final String PLATFORM = "org.junit.platform:junit-platform-commons";
  private static final String JUNIT_4 = "junit:junit";

  /** Those that are reproduced, and then those that cannot change a verdict. */
  private static final Set<String> UNDERSTOOD =
      Set.of(
          """
          additionalClasspathElements argLine enableAssertions environmentVariables excludedGroups
          excludes forkCount groups includes properties reportsDirectory reuseForks skip skipExec
          skipTests systemProperties systemPropertyVariables testClassesDirectory workingDirectory

          consoleOutputReporter disableXmlReport enableProcessChecker encoding failIfNoSpecifiedTests
          failIfNoTests forkNode forkedProcessExitTimeoutInSeconds forkedProcessTimeoutInSeconds
          printSummary redirectTestOutputToFile reportFormat shutdown skipAfterFailureCount
          statelessTestsetInfoReporter statelessTestsetReporter tempDir testFailureIgnore
          testSourceDirectory trimStackTrace useFile useManifestOnlyJar useModulePath
          useSystemClassLoader"""
              .split("\\s+"));

  /** Surefire does not pass these on, since the JVM has read them by then. */
  private static final Set<String> READ_AT_START =
      Set.of(
          "java.library.path",
          "file.encoding",
          "line.separator",
          MojoRun.FILE_PROPERTY,
          "maven.ext.class.path");

  boolean isSkipped() {
    return run.is("skip") || run.is("skipTests") || run.is("skipExec");
  }

  /** Why the runner might not give Surefire's verdicts, if it might not. */
  Optional<String> obstacle() {
    Map<String, String> versions = run.map(MojoRun.VERSIONS);
    String platform = versions.get(PLATFORM);
    boolean hasGroups = !(run.text("groups") + run.text("excludedGroups")).isEmpty();
    if (run.text("forkCount").equals("0")) {
      return Optional.of("the tests run in Maven's own JVM");
    } else if (versions.containsKey("org.testng:testng")) {
      return Optional.of("the project has TestNG");
    } else if (!List.of("junit-jupiter-engine")
        .containsAll(run.list(MojoRun.PLUGIN_DEPENDENCIES))) {
      return Optional.of("Surefire has dependencies of its own");
    } else if (!Set.of("configurationParameters").containsAll(run.map("properties").keySet())) {
      return Optional.of("Surefire has provider properties");
    } else if (run.paths(MojoRun.CLASS_FOLDERS).stream()
        .anyMatch(folder -> Files.exists(folder.resolve("module-info.class")))) {
      return Optional.of("the project has a module-info.java");
    } else if (platform != null && MojoRun.isBefore(run.version(), 2, 22)) {
      return Optional.of("Surefire " + run.version() + " does not know the JUnit Platform");
    } else if (platform != null && MojoRun.isBefore(platform, 1, 8)) {
      return Optional.of("the project's JUnit Platform is older than 1.8");
    } else if (platform == null && MojoRun.isBefore(versions.getOrDefault(JUNIT_4, "0.0"), 4, 12)) {
      return Optional.of("the project has neither the JUnit Platform nor JUnit 4.12 or later");
    } else if (platform == null && hasGroups) {
      return Optional.of("Surefire picks JUnit 4 categories");
    }
    return run.configuredBeyond(UNDERSTOOD);
  }

  Path testFolder() {
    return run.path("testClassesDirectory");
  }

  TestModule module(Path project) throws IOException {
    List<Path> classPath = new ArrayList<>(List.of(testFolder()));
    classPath.addAll(run.paths(MojoRun.CLASS_PATH));
    classPath.addAll(run.paths("additionalClasspathElements"));
    classPath.addAll(run.paths(MojoRun.LAUNCHER));
    return new TestModule(
        Folders.resourceName(project, Path.of(run.module())),
        run.path("workingDirectory"),
        run.path(MojoRun.JAVA_HOME),
        classPath.stream().distinct().toList(),
        List.of(testFolder()),
        run.list("includes").isEmpty() ? defaultIncludes() : run.list("includes"),
        run.list("excludes").isEmpty() ? List.of("**/*$*") : run.list("excludes"),
        tags("groups"),
        tags("excludedGroups"),
        jvmFlags(),
        systemProperties(),
        run.map("environmentVariables"),
        junitParameters(),
        !run.text("reuseForks").equals("false"),
        run.path("reportsDirectory"));
  }

  private List<String> defaultIncludes() {
    return MojoRun.isBefore(run.version(), 2, 20)
        ? List.of("**/Test*", "**/*Test", "**/*TestCase")
        : List.of("**/Test*", "**/*Test", "**/*Tests", "**/*TestCase");
  }

  private List<String> tags(String parameter) {
    return Stream.of(run.text(parameter).split(","))
        .map(String::strip)
        .filter(tag -> !tag.isEmpty())
        .toList();
  }

  private List<String> jvmFlags() throws IOException {
    String line = run.text("argLine");
    for (Map.Entry<String, String> late : run.map(MojoRun.PROJECT_PROPERTIES).entrySet()) {
      line = line.replace("@{" + late.getKey() + "}", late.getValue());
    }
    List<String> flags = new ArrayList<>(run.is("enableAssertions") ? List.of("-ea") : List.of());
    try {
      flags.addAll(List.of(CommandLineUtils.translateCommandline(line.replaceAll("\\s", " "))));
    } catch (CommandLineException e) {
      throw new IOException("Surefire's argLine: " + e.getMessage(), e);
    }
    return flags;
  }

  private Map<String, String> systemProperties() {
    Map<String, String> properties = run.map("systemProperties");
    properties.putAll(run.map("systemPropertyVariables"));
    properties.putAll(run.map(MojoRun.USER_PROPERTIES));
    properties.keySet().removeAll(READ_AT_START);
    properties.put("basedir", run.module());
    properties.put("localRepository", run.text(MojoRun.LOCAL_REPOSITORY));
    return properties;
  }

  private Map<String, String> junitParameters() throws IOException {
    Properties parsed = new Properties();
    parsed.load(
        new StringReader(run.map("properties").getOrDefault("configurationParameters", "")));
    Map<String, String> parameters = new TreeMap<>();
    parsed.forEach((key, value) -> parameters.put(key.toString(), value.toString()));
    return parameters;
  }
}
