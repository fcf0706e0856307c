package dev.touchpaper.benchmarks;

import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.SampleProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Gives a suite's Maven project the Gradle or the sbt example's build, on the newest Spark. */
final class OtherBuilds {
  private static final String GRADLE =
      """
      dependencies { testImplementation 'org.jspecify:jspecify:1.0.1' }
      test { outputs.upToDateWhen { false } }
      """;

  private static final String SBT =
      """
      scalaVersion := "2.13.18"
      libraryDependencies ++= Seq(
        "org.apache.spark" %% "spark-sql" % "4.3.0",
        "org.jspecify" % "jspecify" % "1.0.1",
        "org.junit.jupiter" % "junit-jupiter" % "6.1.3" % Test,
        "org.junit.platform" % "junit-platform-launcher" % "6.1.3" % Test,
        "com.github.sbt.junit" % "jupiter-interface" % JupiterKeys.jupiterVersion.value % Test
      )
      Test / fork := true
      Test / javaOptions := Seq("-Xmx2g", "-ea")
      """;

  private OtherBuilds() {}

  /** Each tool runs as it does by default: Gradle with its daemon, and sbt in a new JVM. */
  static ProjectCommand contender(
      Route route, Path checkout, SampleProject project, String repository) throws IOException {
    List<String> command;
    if (route == Route.GRADLE) {
      project.copy(checkout.resolve("examples/gradle/settings.gradle"), "settings.gradle");
      project.write(
          "build.gradle",
          Files.readString(checkout.resolve("examples/gradle/build.gradle")) + GRADLE);
      command = List.of("gradle", repository, "-Dorg.gradle.daemon.idletimeout=300000", "test");
    } else {
      project.copy(checkout.resolve("examples/sbt/project"), "project");
      project.write(
          "project/junit.sbt",
          "addSbtPlugin(\"com.github.sbt.junit\" % \"sbt-jupiter-interface\" % \"0.17.0\")");
      project.write("build.sbt", SBT);
      command = List.of("sbt", "-batch", repository, "test");
    }
    ProjectCommand.Run run =
        () -> {
          Execution tests = project.runInside(command);
          tests.requireSuccess(route.title());
          return Touchpaper.requireClosingLine(tests);
        };
    // Each tool has its own names for the tests, so their verdicts cannot be paired with Maven's.
    return ProjectCommand.cold(route.title(), project, RouteBenchmark.FILLING_RUNS, run)
        .allowedToFail();
  }
}
