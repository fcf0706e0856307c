package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.BENCH;
import static dev.touchpaper.conformance.Samples.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.harness.Artifacts;
import dev.touchpaper.harness.LocalRepository;
import dev.touchpaper.harness.SampleProject;
import dev.touchpaper.harness.SparkLine;
import dev.touchpaper.verify.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fast start in a Maven build that has the JUnit kit, and neither the agent nor the plugin. */
class KitStartIT {
  private static final String RESTARTED =
      """
      @Test void isRestarted() {
        assertTrue(java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments()
            .stream().anyMatch(flag -> flag.startsWith("-javaagent:")));
        assertEquals("set by Surefire", System.getProperty("sample"));
      }\
      """;

  private SampleProject project;
  private String repository;

  @BeforeEach
  void writeProject(@TempDir Path folder) throws Exception {
    String dependencies =
        Artifacts.dependency(SparkLine.NEWEST.coordinates("spark-core"))
            + Artifacts.dependency("dev.touchpaper:touchpaper-junit:" + LocalRepository.VERSION);
    String surefire =
        Samples.plugin(
            "maven-surefire-plugin",
            "<argLine>%s</argLine><systemPropertyVariables><sample>set by Surefire</sample></systemPropertyVariables>"
                .formatted(Checkout.OWN_ARCHIVE));
    repository =
        LocalRepository.create(folder.resolve("repository"), BENCH.checkout(), BENCH.artifacts());
    project = Samples.project(folder, dependencies, surefire);
    Samples.test(project, "OneTest", RESTARTED);
    Samples.test(project, "OtherTest", RESTARTED);
  }

  @AfterEach
  void close() throws IOException {
    project.close();
  }

  /** With two forks, each is told its classes over the channel. */
  @ParameterizedTest
  @CsvSource({
    "3.7.0, <forkCount>2</forkCount>",
    "3.7.0, <forkNode implementation=\"org.apache.maven.plugin.surefire.extensions.SurefireForkNodeFactory\"/>",
    "3.0.0-M5, <forkCount>1</forkCount>"
  })
  void theForkIsRestartedAndLosesNoCommand(String surefire, String setting) throws Exception {
    project.edit("pom.xml", "3.7.0", surefire);
    project.edit("pom.xml", "<argLine>", setting + "<argLine>");

    output(0, project.maven(repository, "test"));

    assertThat(project.takeVerdicts().values()).containsExactly(Verdict.PASSED, Verdict.PASSED);
  }

  @Test
  void anOptionOnMavensCommandLineCounts() throws Exception {
    assertThat(output(1, project.maven(repository, "test", "-Dtouchpaper.disable=fast-start")))
        .contains("Tests run: 2, Failures: 2");
    assertThat(output(1, project.maven(repository, "test", "-Dtouchpaper.profile=fast")))
        .contains("exact, unit, e2e");
  }
}
