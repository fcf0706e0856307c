package dev.touchpaper.runner.maven;

import dev.touchpaper.runner.build.CompileStep;
import dev.touchpaper.runner.build.ForeignStep;
import dev.touchpaper.runner.build.ResourceStep;
import dev.touchpaper.runner.build.Step;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/** Turns the goals of a Maven build into the steps that make its classes. */
final class Steps {
  /** They make nothing that a test runs on. JaCoCo's flag is in Surefire's settings. */
  private static final Set<String> INERT_PLUGINS =
      Set.of(
          MojoRun.SUREFIRE,
          MojoRun.SCALATEST,
          "jacoco-maven-plugin",
          "maven-checkstyle-plugin",
          "maven-enforcer-plugin",
          "touchpaper-maven-plugin");

  private static final Set<String> INERT_GOALS =
      Set.of(
          "build-helper-maven-plugin:add-source",
          "build-helper-maven-plugin:add-test-source",
          "maven-dependency-plugin:properties",
          "spotless-maven-plugin:check");

  private static final Set<String> COMPILER_PARAMETERS =
      Set.of(
          """
          annotationProcessorPaths annotationProcessorPathsUseDepMgmt annotationProcessors
          compilerArgs compilerArgument createMissingPackageInfoClass debug debuglevel enablePreview
          encoding failOnWarning generatedSourcesDirectory generatedTestSourcesDirectory optimize
          outputTimestamp parameters proc release showDeprecation showWarnings source target
          testRelease testSource testTarget useIncrementalCompilation verbose"""
              .split("\\s+"));

  private Steps() {}

  static boolean isInert(MojoRun run) {
    return INERT_PLUGINS.contains(run.plugin())
        || INERT_GOALS.contains(run.plugin() + ":" + run.goal());
  }

  /** One step that Touchpaper cannot do leaves the whole build to Maven, except for resources. */
  static List<Step> of(List<MojoRun> runs, ForeignStep.Sources sources) {
    List<Step> steps = new ArrayList<>();
    Set<String> ids = new HashSet<>();
    for (MojoRun run : runs) {
      if (isInert(run)) {
        continue;
      }
      Optional<String> obstacle = Optional.of("the build has " + run.plugin() + ":" + run.goal());
      if (run.plugin().equals(MojoRun.COMPILER)) {
        CompileStep step = compilation(run);
        steps.add(step);
        obstacle = compilerObstacle(run, step);
      } else if (run.plugin().equals("maven-resources-plugin")
          && run.values().containsKey("resources")) {
        steps.add(resources(run));
        obstacle = Optional.empty();
      }
      if (obstacle.isEmpty() && !ids.add(steps.get(steps.size() - 1).id())) {
        obstacle = Optional.of(run.plugin() + " runs twice for one folder");
      }
      if (obstacle.isPresent()) {
        List<Path> classFolders =
            runs.stream()
                .flatMap(each -> each.paths(MojoRun.CLASS_FOLDERS).stream())
                .distinct()
                .toList();
        return List.of(new ForeignStep("maven", obstacle.get(), sources, classFolders));
      }
    }
    return steps;
  }

  private static Optional<String> compilerObstacle(MojoRun run, CompileStep step) {
    // Touchpaper deletes what it finds in these.
    Path built = run.path(MojoRun.BUILD_FOLDER);
    if (!step.output().startsWith(built)
        || !step.generated().startsWith(built)
        || step.generated().equals(built)) {
      return Optional.of("the compiler writes outside the build's folder");
    }
    if (!run.list(MojoRun.PLUGIN_DEPENDENCIES).isEmpty()) {
      return Optional.of(run.plugin() + " has dependencies of its own");
    }
    if (step.roots().stream().anyMatch(root -> Files.exists(root.resolve("module-info.java")))) {
      return Optional.of("the project has a module-info.java");
    }
    return run.configuredBeyond(COMPILER_PARAMETERS);
  }

  private static CompileStep compilation(MojoRun run) {
    boolean tests = run.goal().equals("testCompile");
    String generatedIn = tests ? "generatedTestSourcesDirectory" : "generatedSourcesDirectory";

    Path generated =
        run.text(generatedIn).isEmpty()
            ? run.path(MojoRun.BUILD_FOLDER).resolve("generated-" + run.goal())
            : run.path(generatedIn);
    List<String> options = new ArrayList<>();
    BiConsumer<String, String> add =
        (option, value) -> options.addAll(value.isEmpty() ? List.of() : List.of(option, value));
    UnaryOperator<String> level =
        name -> {
          String forTests =
              run.text("test" + Character.toUpperCase(name.charAt(0)) + name.substring(1));
          return forTests.isEmpty() ? run.text(name) : forTests;
        };
    add.accept("--release", level.apply("release"));
    if (options.isEmpty()) {
      add.accept("-source", level.apply("source"));
      add.accept("-target", level.apply("target"));
    }
    add.accept("-encoding", run.text("encoding"));
    add.accept("-processor", String.join(",", run.list("annotationProcessors")));
    add.accept("-processorpath", String.join(File.pathSeparator, run.list(MojoRun.PROCESSOR_PATH)));
    if (run.is("debug")) {
      options.add(run.text("debuglevel").isEmpty() ? "-g" : "-g:" + run.text("debuglevel"));
    }
    options.add(run.text("proc").isEmpty() ? "" : "-proc:" + run.text("proc"));
    options.add(run.is("parameters") ? "-parameters" : "");
    options.add(run.is("enablePreview") ? "--enable-preview" : "");
    options.add(run.is("failOnWarning") ? "-Werror" : "");
    options.add(run.is("showWarnings") ? "" : "-nowarn");
    options.add(run.text("compilerArgument"));
    options.addAll(run.list("compilerArgs"));
    options.removeIf(String::isEmpty);
    return new CompileStep(
        run.paths("compileSourceRoots").stream().filter(root -> !root.equals(generated)).toList(),
        run.path("outputDirectory"),
        generated,
        run.paths(MojoRun.CLASS_PATH),
        options);
  }

  private static ResourceStep resources(MojoRun run) {
    Optional<String> obstacle = run.configuredBeyond(Set.of("encoding", "propertiesEncoding"));
    List<ResourceStep.Source> sources = new ArrayList<>();
    for (Object each : (List<?>) run.values().getOrDefault("resources", List.of())) {
      Map<?, ?> resource = (Map<?, ?>) each;
      if ("true".equals(resource.get("filtering"))) {
        obstacle = Optional.of("resources are filtered");
      }
      sources.add(
          new ResourceStep.Source(
              Path.of(run.module()).resolve(String.valueOf(resource.get("directory"))),
              MojoRun.strings(resource.get("includes")),
              MojoRun.strings(resource.get("excludes")),
              run.path("outputDirectory").resolve(String.valueOf(resource.get("targetPath")))));
    }
    return new ResourceStep("resources " + run.path("outputDirectory"), obstacle, sources);
  }
}
