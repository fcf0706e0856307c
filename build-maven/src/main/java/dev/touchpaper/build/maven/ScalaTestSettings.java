package dev.touchpaper.build.maven;

import dev.touchpaper.core.files.Folders;
import dev.touchpaper.runner.project.OwnPlatform;
import dev.touchpaper.runner.project.Rules;
import dev.touchpaper.runner.project.TestModule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How one execution of scalatest-maven-plugin would run a module's suites. */
record ScalaTestSettings(MojoRun run) implements TestGoal {
  /** They shape ScalaTest's own output. */
  private static final Set<String> HARMLESS =
      Set.of(
          """
          filereports htmlreporters junitxml logForkedProcessCommand redirectTestOutputToFile
          stderr stdout testOutputFileName\
          """
              .split("\\s+"));

  @Override
  public boolean hasEffect() throws IOException {
    return !run.is(Setting.SKIP_SCALATEST) && !Folders.classesIn(classFolders()).isEmpty();
  }

  /** ScalaTest looks for suites among the main classes too. */
  private List<Path> classFolders() {
    return run.paths(Setting.CLASS_FOLDERS);
  }

  @Override
  public Optional<String> obstacle() {
    String tags =
        run.text(Setting.SCALATEST_TAGS_TO_INCLUDE) + run.text(Setting.SCALATEST_TAGS_TO_EXCLUDE);
    if (run.text(Setting.SCALATEST_FORK_MODE).equals("never")) {
      return Optional.of("the tests run in Maven's own JVM");
    } else if (!tags.matches("[\\w.,-]*")) {
      return Optional.of("ScalaTest is given tags that JUnit would read otherwise");
    }
    return run.configuredBeyond(HARMLESS);
  }

  @Override
  public TestModule module(Path project) throws IOException {
    List<String> flags = new ArrayList<>();
    run.map(Setting.SCALATEST_SYSTEM_PROPERTIES)
        .forEach((name, value) -> flags.add("-D" + name + "=" + value));
    flags.add("-Dbasedir=" + run.module());
    flags.addAll(commandLine(Setting.SCALATEST_ARG_LINE));
    List<Path> classPath = new ArrayList<>(run.paths(Setting.CLASS_PATH));
    classPath.addAll(run.paths(Setting.LAUNCHER));
    return new TestModule(
        Folders.resourceName(project, Path.of(run.module())),
        run.path(Setting.SCALATEST_WORKING_DIRECTORY),
        run.path(Setting.JAVA_HOME),
        OwnPlatform.addedTo(classPath, /* forJunit4= */ false),
        classFolders(),
        List.of("**/*"),
        List.of("**/*$"),
        run.commaSeparated(Setting.SCALATEST_TAGS_TO_INCLUDE),
        run.commaSeparated(Setting.SCALATEST_TAGS_TO_EXCLUDE),
        flags,
        Map.of(),
        run.map(Setting.SCALATEST_ENVIRONMENT_VARIABLES),
        TestModule.SCALATEST_ALONE,
        /* reuseJvms= */ true,
        Rules.ignoringFailures(run.is(Setting.SCALATEST_TEST_FAILURE_IGNORE)),
        run.path(Setting.SCALATEST_REPORTS_DIRECTORY));
  }
}
