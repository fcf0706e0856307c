package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Samples.output;
import static dev.touchpaper.conformance.Samples.test;
import static dev.touchpaper.conformance.Samples.testFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.harness.Artifacts;
import dev.touchpaper.harness.Jdks;
import dev.touchpaper.harness.SampleProject;
import dev.touchpaper.harness.SparkLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each way in which a worker that stays could go stale. */
class WarmWorkerIT {
  private static final String WARM = "on 1 warm worker";
  private static final String NEW = "on 1 new worker";

  @TempDir Path scratch;

  /** Spark 3.5, because it files generated code by its source alone. */
  @Test
  void sparkSeesEachRunsOwnClassesInAContextOfItsOwn() throws Exception {
    String spark = Artifacts.dependency(SparkLine.SPARK_3_5.coordinates("spark-sql"));
    try (SampleProject project = Samples.project(scratch, Samples.JUPITER + spark, "")) {
      project
          .environment()
          .put("JAVA_HOME", Jdks.homeFor(SparkLine.SPARK_3_5.version()).toString());
      // StartIT covers it; here its archive would be built and never used.
      project.environment().put("TOUCHPAPER_DISABLE", "fast-start");
      test(
          project,
          "Bean",
          """
          public class Bean implements java.io.Serializable {
            private long id;
            public long getId() { return id; }
            public void setId(long id) { this.id = id + 100; }
          }\
          """);
      test(
          project,
          "BeanTest",
          """
          import org.apache.spark.sql.*;
          class BeanTest {
            @Test void prints() {
              SparkSession spark = SparkSession.builder().master("local[1]").getOrCreate();
              System.out.println("left over: " + spark.catalog().listTables().count() + " "
                  + spark.conf().get("own.setting", "unset"));
              spark.conf().set("own.setting", "set");
              spark.udf().register("shift", (Long id) -> id + 10, org.apache.spark.sql.types.DataTypes.LongType);
              spark.read().schema("id long").csv("ids.csv").write().saveAsTable("ids");
              System.out.println("id: " + spark.table("ids").repartition(1).selectExpr("shift(id) id")
                  .as(Encoders.bean(Bean.class)).head().getId());
            }
          }\
          """);
      test(project, "PlainTest", "@Test void passes() {}");
      project.write("ids.csv", "1\n");
      assertThat(output(0, project.test()))
          .contains("left over: 0 unset", "id: 111", "the engine ran on Spark 3.5");

      project.edit(testFile("Bean"), "100", "200");
      project.edit(testFile("BeanTest"), "+ 10", "+ 20");
      assertThat(output(0, project.test("--changed")))
          .contains("left over: 0 unset", "id: 221", WARM);

      project.write("ids.csv", "2\n");
      assertThat(output(0, project.test("--changed")))
          .contains("Running BeanTest: ids.csv changed", "id: 222", WARM);
      assertThat(project.folder().resolve("spark-warehouse")).doesNotExist();
    }
  }

  @Test
  @Timeout(300)
  void aWorkerIsResetOrReplaced() throws Exception {
    Path library = Files.createDirectories(scratch.resolve("lib")).resolve("extra.jar");
    writeJar(library, "one");
    String surefire =
        Samples.plugin(
            "maven-surefire-plugin",
            "<argLine>-Dflag=one</argLine><additionalClasspathElements><e>"
                + library
                + "</e></additionalClasspathElements>");
    try (SampleProject project = Samples.project(scratch, Samples.JUPITER, surefire)) {
      test(
          project,
          "StateTest",
          """
          static int runs;
          String read(String name) throws Exception {
            try (var in = getClass().getResourceAsStream(name)) { return new String(in.readAllBytes()); }
          }
          @Test void prints() throws Exception {
            System.out.println("before: " + runs++ + " " + System.getProperty("left") + " "
                + TimeZone.getDefault().getID().equals("Pacific/Chatham") + " " + Locale.getDefault().getCountry().equals("TR"));
            System.out.println("sees: " + read("/data.txt") + " " + read("/library.txt") + " "
                + System.getProperty("flag") + " " + System.getenv("MOOD"));
            System.setProperty("left", "behind");
            TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Chatham"));
            Locale.setDefault(Locale.forLanguageTag("tr-TR"));
            System.setOut(new java.io.PrintStream(java.io.OutputStream.nullOutputStream()));
          }\
          """);
      project.write("src/test/resources/data.txt", "one");
      assertThat(output(0, project.test())).contains("sees: one one one null", NEW);

      project.write("src/test/resources/data.txt", "two");
      assertThat(output(0, project.test()))
          .contains("before: 0 null false false", "sees: two one", WARM)
          .doesNotContain("Maven");

      writeJar(library, "two");
      assertThat(output(0, project.test()))
          .contains("sees: two two one", "Replacing the worker", NEW);

      project.edit("pom.xml", "-Dflag=one", "-Dflag=two");
      assertThat(output(0, project.test()))
          .contains("a POM or Maven's settings changed", "sees: two two two", NEW);

      project.environment().put("MOOD", "calm");
      assertThat(output(0, project.test())).contains("sees: two two two calm", NEW);

      project.write("src/test/resources/log4j2.properties", "rootLogger.level = warn");
      assertThat(output(0, project.test())).contains(NEW);

      test(
          project,
          "Straggler",
          "@Test void leaves() { new Thread(java.util.concurrent.locks.LockSupport::park, \"idler\").start(); }");
      output(0, project.test("--test", "Straggler"));
      assertThat(output(0, project.test("--idle", "1")))
          .contains("left the thread \"idler\" running", NEW);

      while (output(0, project.touchpaper("status")).contains("for " + project.folder())) {
        Thread.sleep(500);
      }
      assertThat(output(0, project.test())).contains("it was idle for too long", NEW);

      project.stopWorkers();
      project.environment().put("CI", "true");
      assertThat(output(0, project.touchpaper("test", project.folder().toString()))).contains(NEW);
      assertThat(output(0, project.touchpaper("status"))).contains("No workers are running");
    }
  }

  private static void writeJar(Path jar, String text) throws IOException {
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("library.txt"));
      out.write(text.getBytes(UTF_8));
    }
  }

  @Test
  @Tag(Checkout.LONG)
  void aTestThatNeedsOneClassLoaderGetsANewJvm() throws Exception {
    try (SampleProject project = Samples.project(scratch, Samples.JUPITER, "")) {
      project.write("src/test/resources/data.txt", "");
      test(
          project,
          "SystemTest",
          "@Test void finds() { assertNotNull(ClassLoader.getSystemResource(\"data.txt\")); }");
      assertThat(output(0, project.test())).contains("again in a new JVM");
      assertThat(output(0, project.test())).contains(NEW).doesNotContain("again");

      project.write(
          "src/test/java/org/opentest4j/TestAbortedException.java",
          "package org.opentest4j; public class TestAbortedException extends RuntimeException {}");
      test(project, "PlainTest", "@Test void passes() {}");
      assertThat(output(0, project.test("--test", "PlainTest")))
          .contains("both the project and a library have org/opentest4j");
    }
  }
}
