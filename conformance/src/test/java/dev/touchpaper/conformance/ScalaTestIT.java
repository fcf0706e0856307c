package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Samples.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.harness.Artifacts;
import dev.touchpaper.harness.SampleProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The runner on a build with scalatest-maven-plugin, and no JUnit. */
class ScalaTestIT {
  private static final String PLUGINS =
      Samples.plugin("maven-surefire-plugin", "<skip>true</skip>")
          + """
          <plugin>
            <groupId>org.scalatest</groupId><artifactId>scalatest-maven-plugin</artifactId><version>2.2.0</version>
            <configuration><argLine>-Dsum=2</argLine><tagsToExclude>slow</tagsToExclude></configuration>
            <executions><execution><goals><goal>test</goal></goals></execution></executions>
          </plugin>\
          """;

  @ParameterizedTest
  @ValueSource(strings = {"2.12", "2.13"})
  void givesScalaTestsVerdicts(String scala, @TempDir Path scratch) throws Exception {
    String library = Artifacts.dependency("org.scalatest:scalatest-funsuite_" + scala + ":3.2.20");
    try (SampleProject project = Samples.project(scratch, library, PLUGINS)) {
      project.environment().put("TOUCHPAPER_DISABLE", "fast-start");
      suite(
          project,
          "Sums",
          """
          test("adds up", none, () -> 1 / (Integer.getInteger("sum") - 1), at);
          test("is slow", none.$colon$colon(new org.scalatest.Tag("slow")), () -> fail(at), at);
          test("cancels", none, () -> cancel(at), at);
          test("is pending", none, () -> pending(), at);
          ignore("is ignored", none, () -> fail(at), at);
          """);
      suite(
          project,
          "Failing",
          "test(\"fails\", none, () -> fail(\"no\", at), at); test(\"passes\", none, () -> 1, at);");
      suite(project, "Aborting", "throw new IllegalStateException(\"no database\");");

      assertThat(output(1, project.test()))
          .contains("Total: 2 passed, 2 failed, 3 skipped", "no database")
          .doesNotContain("with Maven, because the build has");
      assertThat(output(0, project.test("-t", "Failing#pass*")))
          .contains("Total: 1 passed in", "warm worker");
      assertThat(output(1, project.test("--changed"))).contains("Skipping Sums");

      Files.delete(project.folder().resolve(Samples.testFile("Aborting")));
      project.environment().put("TOUCHPAPER_CHANGED", "true");
      String[] maven = {"-DwildcardSuites=sample", "-Djunitxml=.", "test"};
      output(1, project.mavenUnderTouchpaper(maven));
      assertThat(output(1, project.mavenUnderTouchpaper(maven)))
          .contains(
              "Skipping Sums",
              "Running Failing: it failed last time",
              "succeeded 1, failed 1, canceled 3");
      assertThat(project.read("target/scalatest-reports/TEST-sample.Sums.xml"))
          .contains("<skipped");
    }
  }

  private static void suite(SampleProject project, String name, String tests) throws IOException {
    project.write(
        "src/test/java/sample/" + name + ".java",
        """
        package sample;
        public class %1$s extends org.scalatest.funsuite.AnyFunSuite {
          public %1$s() {
            var at = new org.scalactic.source.Position("", "", 1);
            var none = scala.collection.immutable.List$.MODULE$.<org.scalatest.Tag>empty();
            %2$s
          }
        }\
        """
            .formatted(name, tests));
  }
}
