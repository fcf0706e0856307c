package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.BENCH;
import static dev.touchpaper.conformance.Samples.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.conformance.probes.Program;
import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.harness.Artifacts;
import dev.touchpaper.harness.LocalRepository;
import dev.touchpaper.harness.SampleProject;
import dev.touchpaper.harness.SparkLine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code touchpaper cache warm}. */
class CacheWarmIT {
  private static final String SHARES =
      """
      @Test void startsFromTheArchive() {
        assertTrue(System.getProperty("java.vm.info").contains("sharing"));
        assertTrue(java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments()
            .stream().anyMatch(flag -> flag.startsWith("-XX:SharedArchiveFile=")));
      }\
      """;

  @TempDir Path folder;

  /** The plugin has an engine jar of its own, and each of the classes gets a JVM. */
  @Test
  void noTestRunsAndTheFirstRealRunHasItsArchive() throws Exception {
    String spark = Artifacts.dependency(SparkLine.NEWEST.coordinates("spark-sql"));
    String plugins =
        LocalRepository.PLUGIN.formatted("")
            + Samples.plugin(
                "maven-surefire-plugin", "<argLine>-Xmx1g</argLine><reuseForks>false</reuseForks>");
    String repository =
        LocalRepository.create(folder.resolve("repository"), BENCH.checkout(), BENCH.artifacts());
    try (SampleProject project = Samples.project(folder, Samples.JUPITER + spark, plugins)) {
      Samples.test(project, "OneTest", SHARES);
      Samples.test(project, "OtherTest", SHARES);
      String pom = project.folder().resolve("pom.xml").toString();

      String said =
          output(
              0, project.touchpaper("cache", "warm", "mvn", "-B", "-f", pom, repository, "test"));

      assertThat(said).containsOnlyOnce("my project: an archive of");
      assertThat(project.takeVerdicts()).isEmpty();
      assertThat(CacheFolder.in(project.cache()).resolve("workloads", "")).doesNotExist();
      assertThat(output(0, project.maven(repository, "test", "-Dtest=OneTest")))
          .contains("Tests run: 1,");
    }
  }

  @Test
  void itFailsWithTheCommandsOutputWhereThereIsNoSpark() throws Exception {
    assertThat(failureOf(List.of("echo", "no tests here")))
        .contains("no tests here", "not warmed: the command started no JVM with Spark");
  }

  @Test
  void aJvmThatCanHaveNoArchiveSaysWhyAndDoesNotRunItsProgram() throws Exception {
    List<String> line = AgentJvm.plain(new AgentJvm(folder).line(List.of(), Program.class));

    assertThat(failureOf(line))
        .containsPattern("not warmed: .* has its own -Xshare or archive flag")
        .doesNotContain("arguments");
  }

  private String failureOf(List<String> command) throws Exception {
    List<String> line =
        new ArrayList<>(List.of("cache", "warm", "--cache", "" + folder.resolve("cache"), "--"));
    line.addAll(command);
    return output(1, Checkout.touchpaper(folder, line.toArray(String[]::new)));
  }
}
