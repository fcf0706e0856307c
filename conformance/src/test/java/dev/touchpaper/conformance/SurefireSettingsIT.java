package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Samples.JUPITER;
import static dev.touchpaper.conformance.Samples.output;
import static dev.touchpaper.conformance.Samples.plugin;
import static dev.touchpaper.conformance.Samples.test;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.harness.Artifacts;
import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.SampleProject;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The runner honours Surefire's settings, and shows a test what Surefire shows it. */
class SurefireSettingsIT {
  private static final String SUREFIRE = "maven-surefire-plugin";

  @TempDir Path scratch;

  @Test
  void aTestSeesWhatItSeesUnderMaven() throws Exception {
    String settings =
        """
        <workingDirectory>target/work</workingDirectory>
        <systemPropertyVariables>
          <file.encoding>ISO-8859-1</file.encoding>
          <user.timezone>Pacific/Chatham</user.timezone>
          <user.language>tr</user.language>
          <user.country.format>CH</user.country.format>
          <java.io.tmpdir>${project.build.directory}</java.io.tmpdir>
          <java.util.concurrent.ForkJoinPool.common.parallelism>7</java.util.concurrent.ForkJoinPool.common.parallelism>
          <java.util.logging.SimpleFormatter.format>just %5$s</java.util.logging.SimpleFormatter.format>
          <thread>thread $${surefire.threadNumber}</thread>
        </systemPropertyVariables>\
        """;
    try (SampleProject project = Samples.project(scratch, JUPITER, plugin(SUREFIRE, settings))) {
      project.write("src/test/resources/sample/Fixture.class", "any bytes");
      project.write("src/test/java/sample/package-info.java", "package sample;");
      test(
          project,
          "SeesTest",
          """
          @Test void sees() throws Exception {
            for (Object fact : new Object[] {
                System.getenv("PWD"), System.getenv("MAVEN_PROJECTBASEDIR"),
                System.getProperty("file.encoding"), java.nio.charset.Charset.defaultCharset(),
                System.getProperty("surefire.test.class.path"), System.getProperty("thread"),
                TimeZone.getDefault().getID(), Locale.getDefault(), Locale.getDefault(Locale.Category.FORMAT),
                java.io.File.createTempFile("any", "").getParent(), Files.createTempFile("any", "").getParent(),
                java.util.concurrent.ForkJoinPool.getCommonPoolParallelism(),
                new java.util.logging.SimpleFormatter().format(
                    new java.util.logging.LogRecord(java.util.logging.Level.INFO, "text")),
                getClass().getResource("Fixture.class"), getClass().getResource("package-info.class")}) {
              System.out.println("sees " + fact);
            }
          }\
          """);
      List<String> mavens = seen(project.maven("test"));
      assertThat(mavens).contains("sees Pacific/Chatham").doesNotContain("sees null");
      assertThat(seen(project.test())).as("on a new worker").isEqualTo(mavens);

      test(project, "Added", "");
      assertThat(seen(project.test())).as("compiled again, on a warm worker").isEqualTo(mavens);
    }
  }

  /** From 3.6, Surefire adds the Vintage engine wherever a project has JUnit 4. */
  @ParameterizedTest
  @CsvSource({"3.5.4, 1", "3.7.0, 2"})
  void junit4TestsRunBesideJupitersWhereSurefireRunsThem(String version, int classes)
      throws Exception {
    String junit4 = Artifacts.dependency("junit:junit:4.13.2");
    String surefire =
        "<plugin><artifactId>%s</artifactId><version>%s</version></plugin>"
            .formatted(SUREFIRE, version);
    try (SampleProject project = Samples.project(scratch, JUPITER + junit4, surefire)) {
      test(project, "JupiterTest", "@Test void runs() { System.out.println(\"sees Jupiter\"); }");
      test(
          project,
          "VintageTest",
          "public class VintageTest {"
              + " @org.junit.Test public void runs() { System.out.println(\"sees JUnit 4\"); } }");

      assertThat(seen(project.test("--no-daemon")))
          .hasSize(classes)
          .containsExactlyInAnyOrderElementsOf(seen(project.maven("test")));
    }
  }

  private static List<String> seen(Execution run) throws Exception {
    return output(0, run).lines().filter(line -> line.startsWith("sees ")).toList();
  }

  @Test
  void testFailureIgnorePassesAndTheXmlKeepsTheMessage() throws Exception {
    try (SampleProject project = Samples.project(scratch, JUPITER, "")) {
      test(project, "OneTest", "@Test void fails() { fail(\"a\\n\\tb\\r\\n\\\"<&]]>\"); }");
      Execution run = project.test("--maven=-Dmaven.test.failure.ignore=true", "--no-daemon");
      Path report = project.folder().resolve("target/surefire-reports/TEST-sample.OneTest.xml");
      String message =
          XPathFactory.newInstance()
              .newXPath()
              .evaluate(
                  "//failure/@message",
                  DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(report.toFile()));
      assertThat(message).isEqualTo("a\n\tb\r\n\"<&]]>");
      assertThat(output(0, run)).contains("1 failed", "testFailureIgnore");
    }
  }

  @Test
  void failIfNoTestsFailsAModuleWithNone() throws Exception {
    try (SampleProject project = Samples.project(scratch, JUPITER, "")) {
      project.write(
          "pom.xml",
          Samples.pom(
              "all",
              "<packaging>pom</packaging><modules><module>a</module><module>b</module></modules>",
              "",
              ""));
      String strict = plugin(SUREFIRE, "<failIfNoTests>true</failIfNoTests>");
      project.write("a/pom.xml", Samples.pom("a", "", JUPITER, strict));
      project.write("b/pom.xml", Samples.pom("b", "", JUPITER, strict));
      String passing = "class OneTest { @org.junit.jupiter.api.Test void passes() {} }";
      project.write("a/src/test/java/OneTest.java", passing);
      assertThat(output(1, project.test())).contains("b has no tests", "failIfNoTests");

      project.write("b/src/test/java/OneTest.java", "class OneTest {}");
      for (int run = 0; run < 2; run++) {
        assertThat(output(1, project.test("--changed"))).contains("b has no tests");
      }
      project.write("b/src/test/java/OneTest.java", passing);
      output(0, project.test());
    }
  }

  @Test
  void theForksTimeoutCountsAllItsTests() throws Exception {
    String limit = "<forkedProcessTimeoutInSeconds>5</forkedProcessTimeoutInSeconds>";
    try (SampleProject project = Samples.project(scratch, JUPITER, plugin(SUREFIRE, limit))) {
      test(
          project,
          "SlowTest",
          "@RepeatedTest(6) void waits() throws Exception { Thread.sleep(1000); }");
      assertThat(output(1, project.test("--no-daemon"))).contains("forkedProcessTimeoutInSeconds");
    }
  }

  @Test
  void watchingAFolderWithNoPomIsAMistake() throws Exception {
    try (SampleProject empty = new SampleProject(Checkout.BENCH.checkout(), scratch)) {
      assertThat(output(2, empty.test("--watch"))).contains("there is no pom.xml");
    }
  }
}
