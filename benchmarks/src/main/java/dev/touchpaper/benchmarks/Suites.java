package dev.touchpaper.benchmarks;

import dev.touchpaper.benchmarks.suites.SparkSuite;
import dev.touchpaper.benchmarks.suites.kinds.KindsSuite;
import dev.touchpaper.harness.Artifacts;
import dev.touchpaper.harness.Framework;
import dev.touchpaper.harness.PublishedSuites;
import dev.touchpaper.harness.SparkLine;
import dev.touchpaper.harness.Suite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Turns a workload into a suite that can be run.
 *
 * @param ownTests the jar that holds this module's suites
 * @param kit the jars of Touchpaper's test kit
 * @param spark what the suites run on; a published suite brings its own Spark
 */
record Suites(Artifacts artifacts, Path ownTests, List<Path> kit, SparkLine spark) {
  /** The latest that there is a Delta Lake for. */
  static final SparkLine KINDS_SPARK = SparkLine.SPARK_4_0;

  private static final String PACKAGE = "dev.touchpaper.benchmarks.suites.";
  private static final String SMALL = "--select-package=" + PACKAGE + "small";
  private static final String LARGE = "--select-package=" + PACKAGE + "large";
  private static final String KINDS_PACKAGE = "--select-class=" + PACKAGE + "kinds.";
  private static final String ONE_AGGREGATE =
      "--select-iteration=method:%1$s.AggregateSuite#sumsByRegion(%1$s.Measure)[0]"
          .formatted(PACKAGE + "small");
  private static final String WITHOUT_USER_CODE =
      "--exclude-classname=.*(Udf|Typed|WordCount)Suite";
  private static final String SAMPLE = "--include-tag=sample";
  private static final String SUITE_CLASSES = "--include-classname=.*Suite";
  private static final String TESTING_BASE = "com.holdenkarau:spark-testing-base_2.12:3.5.0_1.5.2";

  Contest of(Workload workload) throws IOException, InterruptedException {
    return switch (workload) {
      case SMALL -> Contest.of(own(workload, "shared", SUITE_CLASSES, SMALL));
      case SMALL_BUILT_IN ->
          Contest.of(own(workload, "shared", SUITE_CLASSES, SMALL, WITHOUT_USER_CODE));
      case FIRST -> Contest.of(own(workload, "shared", SUITE_CLASSES, ONE_AGGREGATE));
      case PER_CLASS -> Contest.of(own(workload, "class", SUITE_CLASSES, SMALL, SAMPLE));
      case PER_TEST -> Contest.of(own(workload, "test", SUITE_CLASSES, SMALL, SAMPLE));
      case LARGE -> Contest.of(own(workload, "shared", SUITE_CLASSES, LARGE));
      case KINDS, KINDS_LARGE -> Contest.of(kinds(workload));
      case MANY -> Contest.of(own(workload, "shared", SUITE_CLASSES, KINDS_PACKAGE + "ManySuite"));
      case EQUALITY -> equality();
      case SPARK_JAVA -> Contest.of(new PublishedSuites(artifacts).sparkJava());
      case DEEQU -> Contest.of(new PublishedSuites(artifacts).deequAnalyzers());
    };
  }

  private Suite kinds(Workload workload) throws IOException, InterruptedException {

    List<String> coordinates = new ArrayList<>(Framework.JUNIT_ARTIFACTS);
    coordinates.addAll(KINDS_SPARK.integrations());
    return new Suite(
        workload + "-spark-" + KINDS_SPARK,
        Framework.JUNIT,
        withOwnTests(coordinates),
        List.of("-D" + KindsSuite.ROW_COUNT + "=" + workload.rows()),
        List.of(SUITE_CLASSES, KINDS_PACKAGE + "KindsSuite"));
  }

  private List<Path> withOwnTests(List<String> coordinates)
      throws IOException, InterruptedException {
    return Stream.concat(Stream.of(ownTests), artifacts.classPath(coordinates).stream()).toList();
  }

  /** Both kits get the same Spark 3.5, the line that this spark-testing-base is built for. */
  private Contest equality() throws IOException, InterruptedException {
    List<String> common = new ArrayList<>(Framework.JUNIT_ARTIFACTS);
    common.add(SparkLine.SPARK_3_5.coordinates("spark-sql"));
    List<String> testingBase = new ArrayList<>(common);
    for (String module : List.of("core", "catalyst", "hive", "streaming")) {
      testingBase.add(SparkLine.SPARK_3_5.coordinates("spark-" + module));
    }
    testingBase.add(TESTING_BASE);
    return new Contest(
        equality("TestingBaseSuite", List.of(), testingBase),
        equality("TouchpaperSuite", kit, common));
  }

  private Suite equality(String testClass, List<Path> jars, List<String> coordinates)
      throws IOException, InterruptedException {
    List<Path> classPath = new ArrayList<>(List.of(ownTests));
    classPath.addAll(jars);
    classPath.addAll(artifacts.classPath(coordinates));
    return new Suite(
        Workload.EQUALITY + "-spark-" + SparkLine.SPARK_3_5,
        Framework.JUNIT,
        classPath,
        List.of(),
        List.of(SUITE_CLASSES, "--select-class=" + PACKAGE + "equality." + testClass));
  }

  private Suite own(Workload workload, String sessionScope, String... selectors)
      throws IOException, InterruptedException {
    List<String> coordinates = new ArrayList<>(Framework.JUNIT_ARTIFACTS);
    coordinates.add(spark.coordinates("spark-sql"));
    return new Suite(
        workload + "-spark-" + spark,
        Framework.JUNIT,
        withOwnTests(coordinates),
        List.of("-D" + SparkSuite.SESSION_SCOPE + "=" + sessionScope),
        List.of(selectors));
  }
}
