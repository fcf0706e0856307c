package dev.touchpaper.benchmarks;

import dev.touchpaper.benchmarks.suites.kinds.KindsSuite;
import dev.touchpaper.harness.Artifacts;
import dev.touchpaper.harness.Jdks;
import dev.touchpaper.harness.LocalRepository;
import dev.touchpaper.harness.SampleProject;
import dev.touchpaper.harness.SparkLine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * One of this module's suites, as a Maven project with the example's POM.
 *
 * @param sources under the suites' package
 * @param sessionClass the one of them that makes the session
 * @param libraries what it needs beyond Spark SQL and JUnit
 */
record MavenSuite(
    List<String> sources, String sessionClass, SparkLine spark, List<String> libraries, long rows) {
  private static final String PACKAGE = "java/dev/touchpaper/benchmarks/suites/";
  private static final String BASE = "SparkSuite.java";
  private static final String TIMED = "Timed.java";
  private static final String KINDS = "kinds/KindsSuite.java";

  static MavenSuite of(Workload workload, SparkLine spark) throws IOException {
    return switch (workload) {
      case SMALL -> new MavenSuite(List.of(BASE, "small"), BASE, spark, List.of(), 0);
      case MANY ->
          new MavenSuite(List.of(BASE, TIMED, "kinds/ManySuite.java"), BASE, spark, List.of(), 0);
      case KINDS, KINDS_LARGE ->
          new MavenSuite(
              List.of(TIMED, KINDS),
              KINDS,
              Suites.KINDS_SPARK,
              Suites.KINDS_SPARK.integrations(),
              workload.rows());
      default ->
          throw new IOException(
              "--routes takes the suites small, kinds, kinds-large and many, not " + workload);
    };
  }

  /** 25 small tests, and one aggregate over billions of rows. */
  static MavenSuite withOneLargeJob(SparkLine spark) {
    List<String> sources =
        List.of(
            BASE,
            TIMED,
            "large/BillionsSuite.java",
            "small/AggregateSuite.java",
            "small/SalesSuite.java",
            "small/Sale.java",
            "small/Measure.java");
    return new MavenSuite(sources, BASE, spark, List.of(), 0);
  }

  SampleProject write(Path checkout, Path scratch) throws IOException {
    SampleProject project = new SampleProject(checkout, scratch);
    project.environment().put("JAVA_HOME", Jdks.homeFor(spark.version()).toString());
    Path main = checkout.resolve("benchmarks/src/main");
    for (String source : sources) {
      project.copy(main.resolve(PACKAGE + source), "src/test/" + PACKAGE + source);
    }
    project.copy(main.resolve("resources"), "src/test/resources");

    project.copy(checkout.resolve("examples/orders/pom.xml"), "pom.xml");
    project.write(
        "pom.xml",
        project
            .read("pom.xml")
            .replaceFirst("(?<=<maven.compiler.release>)[^<]+", "17")
            .replaceFirst("(?<=<spark.version>)[^<]+", spark.version())
            .replaceFirst("(?<=<scala.binary.version>)[^<]+", spark.scalaVersion()));
    project.edit(
        "pom.xml", "<argLine>", "<includes><include>**/*Suite</include></includes><argLine>");
    project.edit("pom.xml", "-Xmx2g", "-Xmx2g -D" + KindsSuite.ROW_COUNT + "=" + rows);
    for (String library : libraries) {
      addDependency(project, library);
    }
    addDependency(project, "org.jspecify:jspecify:1.0.1");
    return project;
  }

  /** Its own {@code getOrCreate} then finds the kit's session. */
  void moveToKit(SampleProject project) throws IOException {
    addDependency(project, "dev.touchpaper:touchpaper-junit:" + LocalRepository.VERSION);
    // The example has JUnit 6 without its BOM, and the kit would bring JUnit 5's launcher.
    addDependency(project, "org.junit.platform:junit-platform-launcher:6.1.3");
    String file = "src/test/" + PACKAGE + sessionClass;
    String settings =
        sessionClass.equals(KINDS) ? "KindsSuite.HIVE, KindsSuite.DELTA, KindsSuite.CATALOG" : "";
    String tier = rows == Workload.KINDS_LARGE.rows() ? "SparkEndToEndTest" : "SparkTest";
    project.edit(
        file,
        "\npublic ",
        "\n@dev.touchpaper.junit.%s @dev.touchpaper.junit.SparkSettings({%s}) public "
            .formatted(tier, settings));
  }

  private static void addDependency(SampleProject project, String coordinates) throws IOException {
    project.edit(
        "pom.xml", "</dependencies>", Artifacts.dependency(coordinates) + "</dependencies>");
  }
}
