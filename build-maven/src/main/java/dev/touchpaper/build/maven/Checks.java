package dev.touchpaper.build.maven;

import dev.touchpaper.build.steps.ForeignStep;
import dev.touchpaper.build.steps.Step;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The goals that make nothing, but can fail the build over what is in its files. */
final class Checks {
  /** These look only at what Maven is asked again for anyway: POMs, dependencies and tools. */
  private static final Set<String> RULES_OF_THE_MODEL =
      Set.of(
          """
          banDistributionManagement banDuplicateClasses banDuplicatePomDependencyVersions
          banDynamicVersions banTransitiveDependencies bannedDependencies bannedPlugins
          bannedRepositories dependencyConvergence enforceBytecodeVersion reactorModuleConvergence
          requireActiveProfile requireJavaVendor requireJavaVersion requireMavenVersion
          requireNoRepositories requireOS requirePluginVersions requireReleaseDeps
          requireReleaseVersion requireSameVersions requireUpperBoundDeps\
          """
              .split("\\s+"));

  private Checks() {}

  static boolean isCheck(MojoRun run) {
    return run.plugin().equals(MojoRun.ENFORCER)
        || run.plugin().equals("maven-checkstyle-plugin")
        || run.name().equals("spotless-maven-plugin:check");
  }

  /** A step that is out of date when the checks might fail; empty if no edit can make them. */
  static Optional<Step> of(List<MojoRun> runs, ForeignStep.Sources sources) {
    return runs.stream()
        .filter(Checks::isCheck)
        .filter(run ->
            !run.plugin().equals(MojoRun.ENFORCER)
                || !RULES_OF_THE_MODEL.containsAll(run.list(Setting.ENFORCER_RULES)))
        .findFirst()
        .map(run -> new ForeignStep("checks", "the build has " + run.name(), sources, List.of()));
  }
}
