package dev.touchpaper.build.maven;

import dev.touchpaper.build.steps.CompileStep;
import dev.touchpaper.build.steps.ForeignStep;
import dev.touchpaper.build.steps.ResourceStep;
import dev.touchpaper.build.steps.Step;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/** Turns the goals of a Maven build into the steps that make its classes. */
final class Steps {
  /** They make nothing that a test runs on. JaCoCo's flag is in Surefire's settings. */
  private static final Set<String> INERT_PLUGINS =
      Set.of(MojoRun.SUREFIRE, MojoRun.SCALATEST, "touchpaper-maven-plugin");

  private static final Set<String> INERT_GOALS =
      Set.of(
          "build-helper-maven-plugin:add-source",
          "build-helper-maven-plugin:add-test-source",
          "jacoco-maven-plugin:prepare-agent",
          "jacoco-maven-plugin:prepare-agent-integration",
          "jacoco-maven-plugin:report",
          "jacoco-maven-plugin:report-aggregate",
          "maven-dependency-plugin:properties");

  /** They are in the processors' path, or change no class. */
  private static final Set<String> HARMLESS_TO_COMPILING =
      Set.of(
          """
          annotationProcessorPaths annotationProcessorPathsUseDepMgmt optimize outputTimestamp
          useIncrementalCompilation verbose\
          """
              .split("\\s+"));

  /** They are in the resources, or matter only to filtering, which is left to Maven. */
  private static final Set<String> HARMLESS_TO_COPYING =
      Set.of(
          """
          delimiters encoding escapeString escapeWindowsPaths filters nonFilteredFileExtensions
          propertiesEncoding resources supportMultiLineFiltering useBuildFilters
          useDefaultDelimiters\
          """
              .split("\\s+"));

  private static final String PROCESSORS =
      "META-INF/services/javax.annotation.processing.Processor";

  private Steps() {}

  static boolean isInert(MojoRun run) {
    return INERT_PLUGINS.contains(run.plugin())
        || INERT_GOALS.contains(run.name())
        || Checks.isCheck(run);
  }

  /** One step that Touchpaper cannot do leaves the whole build to Maven, except for resources. */
  static List<Step> of(List<MojoRun> runs, ForeignStep.Sources sources) {
    List<Step> steps = new ArrayList<>();
    Set<String> ids = new HashSet<>();
    Set<Path> copies = new HashSet<>();
    for (MojoRun run : runs) {
      if (isInert(run)) {
        continue;
      }
      Optional<String> obstacle = Optional.of("the build has " + run.name());
      if (run.plugin().equals(MojoRun.COMPILER)) {
        CompileStep step = compilation(run, copies);
        steps.add(step);
        obstacle = compilerObstacle(run, step);
      } else if (run.plugin().equals(MojoRun.RESOURCES)) {
        ResourceStep step = resources(run);
        steps.add(step);
        copies.addAll(step.targets());
        obstacle = run.configuredBeyond(HARMLESS_TO_COPYING);
      }
      if (obstacle.isEmpty() && !ids.add(steps.get(steps.size() - 1).id())) {
        obstacle = Optional.of(run.plugin() + " runs twice for one folder");
      }
      if (obstacle.isPresent()) {
        List<Path> classFolders =
            runs.stream()
                .flatMap(each -> each.paths(Setting.CLASS_FOLDERS).stream())
                .distinct()
                .toList();
        return List.of(new ForeignStep("maven", obstacle.get(), sources, classFolders));
      }
    }
    return List.copyOf(steps);
  }

  private static Optional<String> compilerObstacle(MojoRun run, CompileStep step) {
    // Touchpaper deletes what it finds in these.
    Path built = run.path(Setting.BUILD_FOLDER);
    if (!step.output().startsWith(built)
        || !step.generated().startsWith(built)
        || step.generated().equals(built)) {
      return Optional.of("the compiler writes outside the build's folder");
    }
    if (!run.list(Setting.PLUGIN_DEPENDENCIES).isEmpty()) {
      return Optional.of(run.plugin() + " has dependencies of its own");
    }
    if (step.roots().stream().anyMatch(root -> Files.exists(root.resolve("module-info.java")))) {
      return Optional.of("the project has a module-info.java");
    }
    // An edit to a processor's code changes what it makes of sources that have not changed.
    if (step.classPath().stream()
        .anyMatch(
            entry -> !entry.equals(step.output()) && Files.exists(entry.resolve(PROCESSORS)))) {
      return Optional.of("the project has an annotation processor of its own");
    }
    return run.configuredBeyond(HARMLESS_TO_COMPILING);
  }

  private static CompileStep compilation(MojoRun run, Set<Path> copies) {
    boolean tests = run.goal().equals("testCompile");
    Setting generatedIn = tests ? Setting.GENERATED_TEST_SOURCES : Setting.GENERATED_SOURCES;
    Path generated =
        run.text(generatedIn).isEmpty()
            ? run.path(Setting.BUILD_FOLDER).resolve("generated-" + run.goal())
            : run.path(generatedIn);
    List<String> options = new ArrayList<>();
    BiConsumer<String, String> add =
        (option, value) -> options.addAll(value.isEmpty() ? List.of() : List.of(option, value));
    BiFunction<Setting, Setting, String> level =
        (forTests, forAll) -> run.text(run.text(forTests).isEmpty() ? forAll : forTests);
    add.accept("--release", level.apply(Setting.TEST_RELEASE, Setting.RELEASE));
    if (options.isEmpty()) {
      add.accept("-source", level.apply(Setting.TEST_SOURCE, Setting.SOURCE));
      add.accept("-target", level.apply(Setting.TEST_TARGET, Setting.TARGET));
    }
    add.accept("-encoding", run.text(Setting.ENCODING));
    add.accept("-processor", String.join(",", run.list(Setting.ANNOTATION_PROCESSORS)));
    add.accept("-processorpath", String.join(File.pathSeparator, run.list(Setting.PROCESSOR_PATH)));
    if (run.is(Setting.DEBUG)) {
      options.add(
          run.text(Setting.DEBUG_LEVEL).isEmpty() ? "-g" : "-g:" + run.text(Setting.DEBUG_LEVEL));
    }
    options.add(run.text(Setting.PROC).isEmpty() ? "" : "-proc:" + run.text(Setting.PROC));
    options.add(run.is(Setting.PARAMETERS) ? "-parameters" : "");
    options.add(run.is(Setting.ENABLE_PREVIEW) ? "--enable-preview" : "");
    options.add(run.is(Setting.FAIL_ON_WARNING) ? "-Werror" : "");
    options.add(run.is(Setting.SHOW_DEPRECATION) ? "-deprecation" : "");
    options.add(run.is(Setting.SHOW_WARNINGS) || run.is(Setting.SHOW_DEPRECATION) ? "" : "-nowarn");
    options.add(run.is(Setting.CREATE_PACKAGE_INFO) ? "-Xpkginfo:always" : "");
    options.add(run.text(Setting.COMPILER_ARGUMENT));
    options.addAll(run.list(Setting.COMPILER_ARGS));
    options.removeIf(String::isEmpty);
    return new CompileStep(
        run.paths(Setting.SOURCE_ROOTS).stream().filter(root -> !root.equals(generated)).toList(),
        run.path(Setting.CLASSES_DIRECTORY),
        generated,
        run.paths(Setting.CLASS_PATH),
        options,
        Set.copyOf(copies));
  }

  private static ResourceStep resources(MojoRun run) {
    Path output = run.path(Setting.RESOURCES_DIRECTORY);
    boolean filtered = run.resources().stream().anyMatch(MojoRun.Resource::filtering);
    return new ResourceStep(
        "resources " + output,
        filtered ? Optional.of("resources are filtered") : Optional.empty(),
        run.resources().stream()
            .map(each ->
                new ResourceStep.Source(
                    run.resolve(each.directory()),
                    each.includes(),
                    each.excludes(),
                    output.resolve(each.targetPath()).normalize()))
            .toList(),
        filtered ? run.paths(Setting.FILTERS) : List.of());
  }
}
