package dev.touchpaper.build.maven;

import static java.util.stream.Collectors.toSet;

import java.util.Set;
import java.util.stream.Stream;

/**
 * All that is recorded of a goal: the parameters that the runner honours, and what it needs to know
 * of the goal's surroundings. Any other parameter is recorded by name alone.
 */
public enum Setting {
  ADDITIONAL_CLASS_PATH(MojoRun.SUREFIRE, "additionalClasspathElements"),
  ARG_LINE(MojoRun.SUREFIRE, "argLine"),
  ENABLE_ASSERTIONS(MojoRun.SUREFIRE, "enableAssertions"),
  ENVIRONMENT_VARIABLES(MojoRun.SUREFIRE, "environmentVariables"),
  EXCLUDED_GROUPS(MojoRun.SUREFIRE, "excludedGroups"),
  EXCLUDES(MojoRun.SUREFIRE, "excludes"),
  FAIL_IF_NO_TESTS(MojoRun.SUREFIRE, "failIfNoTests"),
  FORK_COUNT(MojoRun.SUREFIRE, "forkCount"),
  FORK_TIMEOUT(MojoRun.SUREFIRE, "forkedProcessTimeoutInSeconds"),
  GROUPS(MojoRun.SUREFIRE, "groups"),
  INCLUDES(MojoRun.SUREFIRE, "includes"),
  PROVIDER_PROPERTIES(MojoRun.SUREFIRE, "properties"),
  REPORTS_DIRECTORY(MojoRun.SUREFIRE, "reportsDirectory"),
  REUSE_FORKS(MojoRun.SUREFIRE, "reuseForks"),
  SKIP(MojoRun.SUREFIRE, "skip"),
  SKIP_AFTER_FAILURE_COUNT(MojoRun.SUREFIRE, "skipAfterFailureCount"),
  SKIP_EXEC(MojoRun.SUREFIRE, "skipExec"),
  SKIP_TESTS(MojoRun.SUREFIRE, "skipTests"),
  SYSTEM_PROPERTIES(MojoRun.SUREFIRE, "systemProperties"),
  SYSTEM_PROPERTY_VARIABLES(MojoRun.SUREFIRE, "systemPropertyVariables"),
  TEST_CLASSES_DIRECTORY(MojoRun.SUREFIRE, "testClassesDirectory"),
  TEST_FAILURE_IGNORE(MojoRun.SUREFIRE, "testFailureIgnore"),
  USE_SYSTEM_CLASS_LOADER(MojoRun.SUREFIRE, "useSystemClassLoader"),
  WORKING_DIRECTORY(MojoRun.SUREFIRE, "workingDirectory"),

  SKIP_SCALATEST(MojoRun.SCALATEST, "skipTests"),
  SCALATEST_ARG_LINE(MojoRun.SCALATEST, "argLine"),
  SCALATEST_ENVIRONMENT_VARIABLES(MojoRun.SCALATEST, "environmentVariables"),
  SCALATEST_FORK_MODE(MojoRun.SCALATEST, "forkMode"),
  SCALATEST_REPORTS_DIRECTORY(MojoRun.SCALATEST, "reportsDirectory"),
  SCALATEST_SYSTEM_PROPERTIES(MojoRun.SCALATEST, "systemProperties"),
  SCALATEST_TAGS_TO_EXCLUDE(MojoRun.SCALATEST, "tagsToExclude"),
  SCALATEST_TAGS_TO_INCLUDE(MojoRun.SCALATEST, "tagsToInclude"),
  SCALATEST_TEST_FAILURE_IGNORE(MojoRun.SCALATEST, "testFailureIgnore"),
  SCALATEST_WORKING_DIRECTORY(MojoRun.SCALATEST, "workingDirectory"),

  ANNOTATION_PROCESSORS(MojoRun.COMPILER, "annotationProcessors"),
  CLASSES_DIRECTORY(MojoRun.COMPILER, "outputDirectory"),
  COMPILER_ARGS(MojoRun.COMPILER, "compilerArgs"),
  COMPILER_ARGUMENT(MojoRun.COMPILER, "compilerArgument"),
  CREATE_PACKAGE_INFO(MojoRun.COMPILER, "createMissingPackageInfoClass"),
  DEBUG(MojoRun.COMPILER, "debug"),
  DEBUG_LEVEL(MojoRun.COMPILER, "debuglevel"),
  ENABLE_PREVIEW(MojoRun.COMPILER, "enablePreview"),
  ENCODING(MojoRun.COMPILER, "encoding"),
  FAIL_ON_WARNING(MojoRun.COMPILER, "failOnWarning"),
  GENERATED_SOURCES(MojoRun.COMPILER, "generatedSourcesDirectory"),
  GENERATED_TEST_SOURCES(MojoRun.COMPILER, "generatedTestSourcesDirectory"),
  PARAMETERS(MojoRun.COMPILER, "parameters"),
  PROC(MojoRun.COMPILER, "proc"),
  RELEASE(MojoRun.COMPILER, "release"),
  SHOW_DEPRECATION(MojoRun.COMPILER, "showDeprecation"),
  SHOW_WARNINGS(MojoRun.COMPILER, "showWarnings"),
  SOURCE(MojoRun.COMPILER, "source"),
  SOURCE_ROOTS(MojoRun.COMPILER, "compileSourceRoots"),
  TARGET(MojoRun.COMPILER, "target"),
  TEST_RELEASE(MojoRun.COMPILER, "testRelease"),
  TEST_SOURCE(MojoRun.COMPILER, "testSource"),
  TEST_TARGET(MojoRun.COMPILER, "testTarget"),

  RESOURCES_DIRECTORY(MojoRun.RESOURCES, "outputDirectory"),

  BUILD_FOLDER,
  /** The module's classes, and then its tests'. */
  CLASS_FOLDERS,
  CLASS_PATH,
  /** The names of Enforcer's rules. */
  ENFORCER_RULES,
  /** The files that give filtered resources their values. */
  FILTERS,
  JAVA_HOME,
  /** Those of Maven's own that annotation processors may need. */
  JVM_FLAGS,
  /** The jars that the JUnit Platform needs, and the project does not have. */
  LAUNCHER,
  LOCAL_REPOSITORY,
  /** The files and folders that the module or the goal's configuration names. */
  NAMED_PATHS,
  PLUGIN_DEPENDENCIES,
  /** Why something here could not be found out. */
  PROBLEM,
  PROCESSOR_PATH,
  /** What Maven's launcher exports as {@code MAVEN_PROJECTBASEDIR}. */
  TOP_FOLDER,
  USER_PROPERTIES,
  /** The versions of the test dependencies, by group and artifact. */
  VERSIONS;

  private final String plugin;
  private final String parameter;

  Setting() {
    this("", "");
  }

  Setting(String plugin, String parameter) {
    this.plugin = plugin;
    this.parameter = parameter;
  }

  public String parameter() {
    return parameter;
  }

  /** Those that are parameters of a plugin's. */
  public static Set<Setting> of(String plugin) {
    return Stream.of(values()).filter(each -> each.plugin.equals(plugin)).collect(toSet());
  }
}
