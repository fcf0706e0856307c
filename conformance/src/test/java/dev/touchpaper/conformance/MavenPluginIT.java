package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.BENCH;
import static dev.touchpaper.conformance.Samples.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.engine.Engine;
import dev.touchpaper.harness.SampleProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The plugin under a real Maven, from a repository of the test's own. */
class MavenPluginIT {
  private static final String VERSION = Engine.class.getPackage().getImplementationVersion();

  /** Spark is left out: StartIT shows what the agent does once it is on the command line. */
  private static final String PRINT_FLAGS =
      """
      System.out.println(getClass().getSimpleName() + " has " + System.getProperty("touchpaper.profile") + " "
          + java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments());""";

  @TempDir Path scratch;

  @Test
  void putsTheEngineFirstAndKeepsArgLineAndJacoco() throws Exception {
    String plugins =
        """
        <plugin>
          <groupId>dev.touchpaper</groupId><artifactId>touchpaper-maven-plugin</artifactId><version>%s</version>
          <extensions>true</extensions>
          <configuration><profile>unit</profile></configuration>
        </plugin>
        <plugin>
          <groupId>org.jacoco</groupId><artifactId>jacoco-maven-plugin</artifactId><version>0.8.13</version>
          <executions><execution><goals><goal>prepare-agent</goal></goals></execution></executions>
        </plugin>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId><version>3.5.4</version>
          <executions><execution>
            <phase>test</phase><goals><goal>integration-test</goal></goals>
            <configuration><argLine>-Dhard=coded</argLine></configuration>
          </execution></executions>
        </plugin>
        <plugin>
          <groupId>org.scalatest</groupId><artifactId>scalatest-maven-plugin</artifactId><version>2.2.0</version>
          <configuration><argLine>-Dscala=too</argLine><suites>sample.FlagsSuite</suites></configuration>
          <executions><execution><goals><goal>test</goal></goals></execution></executions>
        </plugin>"""
            .formatted(VERSION);
    String scalaTest = Samples.dependency("org.scalatest:scalatest-funsuite_2.13:3.2.19");
    SampleProject project = Samples.project(scratch, Samples.JUPITER + scalaTest, plugins);
    Samples.test(project, "FlagsTest", "@Test void prints() {" + PRINT_FLAGS + "}");
    Samples.test(project, "FlagsIT", "@Test void prints() {" + PRINT_FLAGS + "}");
    Samples.test(
        project,
        "FlagsSuite",
        "public class FlagsSuite extends org.scalatest.funsuite.AnyFunSuite { {"
            + PRINT_FLAGS
            + "} }");
    String repository = "-Dmaven.repo.local=" + repository();

    String engine =
        " has unit \\[(-Dbasedir=[^,]*, )?-javaagent:[^,]*touchpaper-engine[^,]*=profile=unit, ";
    assertThat(output(0, project.maven(repository, "test", "touchpaper:wait")))
        .containsPattern("FlagsTest" + engine + "-javaagent:.*jacoco")
        .containsPattern("FlagsIT" + engine + "-Dhard=coded]")
        .containsPattern("FlagsSuite" + engine + "-Dscala=too");
    assertThat(project.folder().resolve("target/jacoco.exec")).isNotEmptyFile();
    assertThat(output(1, project.maven(repository, "validate", "-Dtouchpaper.profile=fast")))
        .contains("the valid ones are: exact, unit, e2e");
  }

  /** The user's own, but with this build's Touchpaper, which a test must not install there. */
  private Path repository() throws IOException {
    Path repository = Files.createDirectory(scratch.resolve("my repository"));
    try (Stream<Path> groups = Files.list(Path.of(System.getProperty("localRepository")))) {
      for (Path group : groups.filter(each -> !each.endsWith("dev")).toList()) {
        Files.createSymbolicLink(repository.resolve(group.getFileName().toString()), group);
      }
    }
    for (String module : List.of("parent", "engine", "report", "maven-plugin")) {
      String artifact = "touchpaper-" + module + "-" + VERSION;
      Path folder =
          Files.createDirectories(
              repository.resolve("dev/touchpaper/touchpaper-" + module + "/" + VERSION));
      Path built = BENCH.checkout().resolve(module.equals("parent") ? "" : module);
      Files.copy(built.resolve("pom.xml"), folder.resolve(artifact + ".pom"));
      if (!module.equals("parent")) {
        Files.copy(built.resolve("target/" + artifact + ".jar"), folder.resolve(artifact + ".jar"));
      }
    }
    return repository;
  }
}
