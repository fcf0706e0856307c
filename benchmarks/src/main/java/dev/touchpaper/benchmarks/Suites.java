package dev.touchpaper.benchmarks;

import dev.touchpaper.benchmarks.suites.SparkSuite;
import dev.touchpaper.harness.Artifacts;
import dev.touchpaper.harness.Framework;
import dev.touchpaper.harness.PublishedSuites;
import dev.touchpaper.harness.SparkLine;
import dev.touchpaper.harness.Suite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns a workload into a suite that can be run.
 *
 * @param ownTests the jar that holds this module's suites
 * @param spark what those run on; a published suite brings its own Spark
 */
record Suites(Artifacts artifacts, Path ownTests, SparkLine spark) {
  private static final String SMALL = "--select-package=dev.touchpaper.benchmarks.suites.small";
  private static final String LARGE = "--select-package=dev.touchpaper.benchmarks.suites.large";
  private static final String SAMPLE = "--include-tag=sample";
  private static final String SUITE_CLASSES = "--include-classname=.*Suite";

  Suite of(Workload workload) throws IOException, InterruptedException {
    return switch (workload) {
      case SMALL -> own(workload, "shared", SUITE_CLASSES, SMALL);
      case PER_CLASS -> own(workload, "class", SUITE_CLASSES, SMALL, SAMPLE);
      case PER_TEST -> own(workload, "test", SUITE_CLASSES, SMALL, SAMPLE);
      case LARGE -> own(workload, "shared", SUITE_CLASSES, LARGE);
      case SPARK_JAVA -> new PublishedSuites(artifacts).sparkJava();
      case DEEQU -> new PublishedSuites(artifacts).deequAnalyzers();
    };
  }

  private Suite own(Workload workload, String sessionScope, String... selectors)
      throws IOException, InterruptedException {
    List<String> coordinates = new ArrayList<>(Framework.JUNIT_ARTIFACTS);
    coordinates.add(spark.coordinates("spark-sql"));
    List<Path> classPath = new ArrayList<>(List.of(ownTests));
    classPath.addAll(artifacts.classPath(coordinates));
    return new Suite(
        workload + "-spark-" + spark,
        Framework.JUNIT,
        classPath,
        List.of("-D" + SparkSuite.SESSION_SCOPE + "=" + sessionScope),
        List.of(selectors));
  }
}
