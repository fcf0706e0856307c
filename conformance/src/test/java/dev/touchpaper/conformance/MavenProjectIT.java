package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Samples.JUPITER;
import static dev.touchpaper.conformance.Samples.output;
import static dev.touchpaper.conformance.Samples.plugin;
import static dev.touchpaper.conformance.Samples.pom;
import static dev.touchpaper.conformance.Samples.test;
import static dev.touchpaper.harness.Artifacts.dependency;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.harness.SampleProject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the runner builds by itself, and what it leaves to Maven. */
class MavenProjectIT {
  private static final String SECOND_EXECUTION =
      "<executions><execution><id>again</id><goals><goal>test</goal></goals></execution></executions>";

  @TempDir Path scratch;

  @Test
  void compilesAcrossModulesWithLombok() throws Exception {
    String lombok = dependency("org.projectlombok:lombok:1.18.48");
    String processors = "<annotationProcessorPaths>" + lombok + "</annotationProcessorPaths>";
    try (SampleProject project = new SampleProject(Checkout.BENCH.checkout(), scratch)) {
      project.write(
          "pom.xml",
          pom(
              "all",
              "<packaging>pom</packaging><modules><module>app</module><module>core</module></modules>",
              "",
              ""));
      project.write(
          "core/pom.xml", pom("core", "", lombok, plugin("maven-compiler-plugin", processors)));
      project.write(
          "app/pom.xml",
          pom("app", "", dependency("sample:core:1") + dependency("junit:junit:4.13.2"), ""));
      String price = "core/src/main/java/core/Price.java";
      project.write(
          price,
          "package core; @lombok.Value public class Price { public static final int VAT = 20; int net;"
              + " public int gross() { return net + 1; } }");
      for (String name : List.of("PriceTest", "GoneTest")) {
        project.write(
            "app/src/test/java/" + name + ".java",
            "public class "
                + name
                + " { @org.junit.Test public void prints() { var price = new core.Price(5);"
                + " System.out.println(price.getNet() + \" \" + price.gross() + \" \" + core.Price.VAT); } }");
      }
      project.write(
          "app/src/test/java/EmptyTest.java",
          "import org.junit.runners.Suite; @org.junit.runner.RunWith(Suite.class) @Suite.SuiteClasses({}) public class EmptyTest {}");
      assertThat(output(0, project.test()))
          .contains("5 6 20", "PASS app/PriceTest", "Total: 2 passed");

      project.edit(price, "net + 1", "net + 2");
      assertThat(output(0, project.test())).contains("5 7 20").doesNotContain("Maven");

      project.edit(price, "VAT = 20", "VAT = 21");
      Files.delete(project.folder().resolve("app/src/test/java/GoneTest.java"));
      assertThat(output(0, project.test()))
          .contains("5 7 21", "Total: 1 passed")
          .doesNotContain("Maven");

      project.edit(price, "gross", "total");
      for (int attempt = 0; attempt < 2; attempt++) {
        assertThat(output(2, project.test()))
            .contains("does not compile", "PriceTest.java", "gross()");
      }

      project.edit(price, "total", "gross");
      Files.move(project.folder().resolve("core/target"), scratch.resolve("cleaned"));
      assertThat(output(0, project.test())).contains("5 7 21").doesNotContain("Maven");
    }
  }

  @Test
  void seesWhatItCannotReproduceAfterACleanToo() throws Exception {
    try (SampleProject project =
        Samples.project(scratch, JUPITER, plugin("maven-surefire-plugin", ""))) {
      project.edit("pom.xml", "</configuration>", "</configuration>" + SECOND_EXECUTION);
      test(project, "OneTest", "@Test void passes() {}");
      for (String run : List.of("first", "after a clean")) {
        assertThat(output(0, project.test("--test", "OneTest")))
            .as(run)
            .contains(
                "Running the tests with Maven, because Surefire has several executions",
                "Tests run: 1,");
        Files.move(project.folder().resolve("target"), scratch.resolve(run));
      }
      assertThat(output(2, project.test("--shard", "1/2"))).contains("it has no shards");
    }
  }

  @Test
  @Tag(Checkout.LONG)
  void leavesToMavenWhatItCannotReproduce() throws Exception {
    try (SampleProject project =
        Samples.project(
            scratch, JUPITER, plugin("maven-surefire-plugin", "<reuseForks>false</reuseForks>"))) {
      project.edit(
          "pom.xml",
          "<build>",
          "<build><resources><resource><directory>filtered</directory><filtering>true</filtering></resource></resources>");
      project.write("filtered/version.txt", "version ${project.version}");
      for (String name : List.of("OneTest", "TwoTest")) {
        test(
            project,
            name,
            """
            @Test void isAlone() throws Exception {
              assertNull(System.setProperty("taken", "yes"));
              System.out.println(new String(getClass().getResourceAsStream("/version.txt").readAllBytes()));
            }\
            """);
      }
      assertThat(output(0, project.test()))
          .contains("version 1", "reuseForks=false", "2 new workers");

      project.edit("filtered/version.txt", "version $", "release $");
      assertThat(output(0, project.test()))
          .contains("Building with Maven, because resources are filtered", "release 1");

      project.edit("pom.xml", "</project>", "");
      assertThat(output(2, project.test()))
          .contains("Maven could not build the project", "Non-readable POM");
    }
  }
}
