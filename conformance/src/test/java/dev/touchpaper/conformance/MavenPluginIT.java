package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.BENCH;
import static dev.touchpaper.conformance.Samples.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.harness.Artifacts;
import dev.touchpaper.harness.LocalRepository;
import dev.touchpaper.harness.SampleProject;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The plugin under a real Maven, from a repository of the test's own. */
class MavenPluginIT {
  /** Spark is left out: StartIT shows what the agent does once it is on the command line. */
  private static final String PRINT_FLAGS =
      """
      System.out.println(getClass().getSimpleName() + " has " + System.getProperty("touchpaper.profile") + " "
          + java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments());\
      """;

  @TempDir Path scratch;

  @Test
  void putsTheEngineFirstAndKeepsArgLineAndJacoco() throws Exception {
    String plugins =
        """
        %s
        <plugin>
          <groupId>org.jacoco</groupId><artifactId>jacoco-maven-plugin</artifactId><version>0.8.16</version>
          <executions><execution><goals><goal>prepare-agent</goal></goals></execution></executions>
        </plugin>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId><version>3.7.0</version>
          <executions><execution>
            <phase>test</phase><goals><goal>integration-test</goal></goals>
            <configuration><argLine>-Dhard=coded</argLine></configuration>
          </execution></executions>
        </plugin>
        <plugin>
          <groupId>org.scalatest</groupId><artifactId>scalatest-maven-plugin</artifactId><version>2.2.0</version>
          <configuration><argLine>-Dscala=too</argLine><suites>sample.FlagsSuite</suites></configuration>
          <executions><execution><goals><goal>test</goal></goals></execution></executions>
        </plugin>\
        """
            .formatted(LocalRepository.PLUGIN.formatted("<profile>unit</profile>"));
    String scalaTest = Artifacts.dependency("org.scalatest:scalatest-funsuite_2.13:3.2.19");
    SampleProject project = Samples.project(scratch, Samples.JUPITER + scalaTest, plugins);
    Samples.test(project, "FlagsTest", "@Test void prints() {" + PRINT_FLAGS + "}");
    Samples.test(project, "FlagsIT", "@Test void prints() {" + PRINT_FLAGS + "}");
    Samples.test(
        project,
        "FlagsSuite",
        "public class FlagsSuite extends org.scalatest.funsuite.AnyFunSuite { {"
            + PRINT_FLAGS
            + "} }");
    String repository =
        LocalRepository.create(
            scratch.resolve("my repository"), BENCH.checkout(), BENCH.artifacts());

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
}
