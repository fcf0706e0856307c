package dev.touchpaper.gradle;

import dev.touchpaper.core.launch.TestJvm;
import dev.touchpaper.core.launch.TestJvm.Field;
import java.util.Optional;
import org.gradle.api.tasks.testing.Test;
import org.gradle.api.tasks.testing.junit.JUnitOptions;
import org.gradle.api.tasks.testing.junitplatform.JUnitPlatformOptions;

/** Describes a test task to the runner. */
final class TestTask {
  /** Gradle's own, and the one that adds the engine. */
  private static final int PLAIN_ACTIONS = 2;

  private TestTask() {}

  static TestJvm describe(Test test, ProjectOptions options) {
    TestJvm jvm = new TestJvm();
    jvm.add(Field.PROJECT_FOLDER, options.project);
    jvm.add(Field.WORKING_FOLDER, test.getWorkingDir());
    jvm.add(Field.JAVA_HOME, test.getJavaLauncher().get().getMetadata().getInstallationPath());
    jvm.addAll(Field.CLASS_PATH, test.getClasspath());
    jvm.addAll(Field.TEST_FOLDERS, test.getTestClassesDirs());
    jvm.add(Field.FLAGS, options.resolve().agentFlag());
    jvm.addAll(Field.FLAGS, test.getAllJvmArgs());
    test.getEnvironment()
        .forEach((name, value) -> {
          if (!String.valueOf(value).equals(System.getenv(name))) {
            jvm.add(Field.VARIABLES, name + "=" + value);
          }
        });
    jvm.add(Field.JVM_FOR_EACH_CLASS, test.getForkEvery() == 1);
    jvm.add(Field.IGNORES_FAILURES, test.getIgnoreFailures());
    jvm.add(Field.REPORTS, test.getReports().getJunitXml().getOutputLocation().get());
    if (test.getEnabled()) {
      test.getCandidateClassFiles()
          .visit(file -> {
            if (file.getName().endsWith(".class")) {
              jvm.add(
                  Field.CLASSES, file.getPath().replaceFirst("\\.class$", "").replace('/', '.'));
            }
          });
      addFramework(test, jvm);
      obstacle(test, jvm)
          .ifPresent(reason -> jvm.add(Field.OBSTACLES, test.getPath() + " " + reason));
    }
    return jvm;
  }

  private static void addFramework(Test test, TestJvm jvm) {
    if (test.getOptions() instanceof JUnitPlatformOptions platform
        && platform.getIncludeEngines().isEmpty()
        && platform.getExcludeEngines().isEmpty()) {
      jvm.add(Field.FRAMEWORK, TestJvm.Framework.JUNIT_PLATFORM);
      jvm.addAll(Field.TAGS, platform.getIncludeTags());
      jvm.addAll(Field.EXCLUDED_TAGS, platform.getExcludeTags());
    } else if (test.getOptions() instanceof JUnitOptions junit
        && junit.getIncludeCategories().isEmpty()
        && junit.getExcludeCategories().isEmpty()
        && test.getClasspath()
            .filter(jar -> jar.getName().startsWith("junit-platform-"))
            .isEmpty()) {
      jvm.add(Field.FRAMEWORK, TestJvm.Framework.JUNIT_4);
    }
  }

  private static Optional<String> obstacle(Test test, TestJvm jvm) {
    boolean hasJacoco = test.getExtensions().findByName("jacoco") != null;
    if (jvm.get(Field.CLASSES).isEmpty()) {
      return Optional.empty();
    } else if (jvm.get(Field.FRAMEWORK).isEmpty()) {
      return Optional.of("has TestNG, or picks engines or categories");
    } else if (!test.getFilter().getIncludePatterns().isEmpty()
        || !test.getFilter().getExcludePatterns().isEmpty()) {
      return Optional.of("has a filter");
    } else if (test.getActions().size() > PLAIN_ACTIONS + (hasJacoco ? 1 : 0)) {
      return Optional.of("has actions of the build's own");
    } else if (test.getExtensions().findByName("retry") != null || test.getTimeout().isPresent()) {
      return Optional.of("has retries or a timeout");
    } else if (test.getForkEvery() > 1 || jvm.is(Field.CLASSES, "module-info")) {
      return Optional.of("has forkEvery, or a module-info.java");
    }
    return Optional.empty();
  }
}
