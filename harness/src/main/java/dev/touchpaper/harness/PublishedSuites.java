package dev.touchpaper.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Suites that other projects wrote, run from the {@code tests} jars that they publish. */
public final class PublishedSuites {
  /** Other Spark releases lack some of the {@code tests} jars. */
  private static final String SPARK_VERSION = "4.1.2";

  private static final String DEEQU_VERSION = "2.0.7-spark-3.5";

  private final Artifacts artifacts;

  public PublishedSuites(Artifacts artifacts) {
    this.artifacts = artifacts;
  }

  /** Spark SQL's own JUnit suites, most of which start a session for each test. */
  public Suite sparkJava() throws IOException, InterruptedException {
    List<Path> classPath = sparkSqlTestClassPath(Framework.JUNIT_ARTIFACTS);
    return new Suite(
        "spark-java",
        Framework.JUNIT,
        classPath,
        // Three tests use this type, which Spark otherwise allows only inside its own build.
        List.of("-Dspark.sql.timeType.enabled=true"),
        List.of("--select-package=test.org.apache.spark.sql", "--include-classname=.*Suite"),
        Map.of("src/test/resources", classPath.get(classPath.size() - 1)));
  }

  /** Deequ's ScalaTest suites for its analyzers, which start a context for each test. */
  public Suite deequAnalyzers() throws IOException, InterruptedException {
    String deequ = "com.amazon.deequ:deequ:" + DEEQU_VERSION;
    List<Path> classPath =
        artifacts.classPath(
            List.of(
                deequ,
                deequ + ":tests",
                "org.scala-lang:scala-library:2.12.18",
                "org.scala-lang:scala-reflect:2.12.18",
                "org.scalatest:scalatest_2.12:3.1.2",
                "org.scalamock:scalamock_2.12:4.4.0"));
    Path tests = jarNamed("deequ-" + DEEQU_VERSION + "-tests.jar", classPath);
    return new Suite(
        "deequ",
        Framework.SCALATEST,
        classPath,
        List.of(),
        List.of("-R", tests.toString(), "-w", "com.amazon.deequ.analyzers"));
  }

  /**
   * Returns the class path of Spark SQL's own tests, Java and Scala alike. Its last entry is the
   * folder that holds them: they are unpacked because they open their resources as files.
   *
   * @param moreArtifacts coordinates of whatever else the chosen tests need
   */
  public List<Path> sparkSqlTestClassPath(List<String> moreArtifacts)
      throws IOException, InterruptedException {
    List<String> coordinates =
        new ArrayList<>(
            List.of(
                spark("sql"),
                spark("sql") + ":tests",
                spark("core") + ":tests",
                spark("catalyst") + ":tests",
                "org.scalatest:scalatest_2.13:3.2.19"));
    coordinates.addAll(moreArtifacts);
    List<Path> classPath = new ArrayList<>(artifacts.classPath(coordinates));
    Path tests = jarNamed("spark-sql_2.13-" + SPARK_VERSION + "-tests.jar", classPath);
    classPath.remove(tests);
    classPath.add(artifacts.unpacked(tests));
    return classPath;
  }

  private static String spark(String module) {
    return "org.apache.spark:spark-" + module + "_2.13:" + SPARK_VERSION;
  }

  private static Path jarNamed(String name, List<Path> classPath) {
    return classPath.stream()
        .filter(jar -> jar.endsWith(name))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("Maven did not supply " + name));
  }
}
