package dev.touchpaper.benchmarks;

import dev.touchpaper.benchmarks.ProjectCommand.Run;
import dev.touchpaper.core.launch.AgentEnvironment;
import dev.touchpaper.harness.LocalRepository;
import dev.touchpaper.harness.SampleProject;
import dev.touchpaper.harness.SparkLine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Times one suite, as a real Maven project, through each of Touchpaper's interfaces.
 *
 * @param repository the argument that lets Maven find the plugin and the kit
 */
record RouteBenchmark(Path checkout, Path scratch, String repository, Race race) {
  static final int FILLING_RUNS = 1;

  private static final int WARMING_RUNS = 3;

  void measure(Workload workload, SparkLine spark, List<Route> routes)
      throws IOException, InterruptedException {
    MavenSuite suite = MavenSuite.of(workload, spark);
    List<ProjectCommand> contenders = new ArrayList<>();
    for (Route route : routes) {
      SampleProject project = suite.write(checkout, scratch.resolve(workload + "-" + route));
      contenders.add(contender(route, suite, project, workload != Workload.MANY));
    }
    race.compare(workload.toString(), contenders);
  }

  private ProjectCommand contender(
      Route route, MavenSuite suite, SampleProject project, boolean filled)
      throws IOException, InterruptedException {
    switch (route) {
      case AGENT ->
          project.edit(
              "pom.xml",
              "<argLine>",
              "<argLine>" + AgentEnvironment.quoted(Touchpaper.agentFlag(checkout)));
      case PLUGIN ->
          project.edit(
              "pom.xml", "</plugins>", LocalRepository.PLUGIN.formatted("") + "</plugins>");
      case KIT -> suite.moveToKit(project);
      case GRADLE, SBT -> {
        return OtherBuilds.contender(route, checkout, project, repository);
      }
      default -> {}
    }
    project.maven(repository, "test-compile").requireSuccess("Compiling");
    Run run =
        switch (route) {
          case MAVEN, AGENT, PLUGIN, KIT -> () -> project.maven(repository, "test");
          case RUN -> () -> project.mavenUnderTouchpaper(repository, "test");
          case RUN_FORKED ->
              () -> project.mavenUnderTouchpaper(repository, "test", "-DforkCount=2");
          case GRADLE, SBT -> throw new AssertionError(route);
          case RUNNER -> () -> project.test("--no-daemon");
          case WARM -> () -> project.test();
          case WARM_UNIT -> () -> project.test("--profile", "unit");
        };
    Run withEngine = () -> Touchpaper.requireClosingLine(run.run());
    return switch (route) {
      case MAVEN -> ProjectCommand.cold(route.title(), project, 0, run);
      case WARM, WARM_UNIT -> ProjectCommand.warm(route.title(), project, WARMING_RUNS, withEngine);
      default -> ProjectCommand.cold(route.title(), project, filled ? FILLING_RUNS : 0, withEngine);
    };
  }
}
