package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.BENCH;
import static dev.touchpaper.conformance.Checkout.TIMEOUT;
import static dev.touchpaper.conformance.Samples.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.harness.Artifacts;
import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.Launch;
import dev.touchpaper.harness.LocalRepository;
import dev.touchpaper.harness.SampleProject;
import dev.touchpaper.harness.SparkLine;
import dev.touchpaper.harness.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** That {@code touchpaper verify} compares what it says it does, on real Spark. */
class VerifyIT {
  private static final List<String> QUICK =
      List.of("-XX:TieredStopAtLevel=1", "-Dspark.ui.enabled=false");

  @TempDir Path folder;

  /** No flag opens the JDK's modules, since a project with the kit or the plugin has none. */
  @Test
  void oneSideIsPlainHoweverTheEngineComesInAndASwallowedSelfCheckFails() throws Exception {
    String touchpaper = BENCH.launcher().toString();
    String cache = folder.resolve(".cache").toString();
    List<String> wrapper = new ArrayList<>(List.of(touchpaper, "verify", "--cache", cache, "--"));
    wrapper.addAll(List.of(touchpaper, "run", "--cache", cache, "--disable", "fast-start", "--"));
    List<String> agent = List.of("-javaagent:" + BENCH.engineJar() + "=profile=unit");
    Suite probe = BENCH.probes(SparkLine.NEWEST, List.of(), QUICK, "WitnessProbe");

    Execution run =
        probe
            .command(new Launch(wrapper, agent, Launch.stock().environment()))
            .run(folder, TIMEOUT);

    assertThat(Files.readAllLines(folder.resolve("sides")))
        .containsExactly("plain", "engine", "engine", "self-check");
    assertThat(output(1, run))
        .contains("self-check failed for task-copy: a planted value is [2], and Spark's [1]")
        .doesNotContain("changes no verdict", "Differs");
  }

  @Test
  void aProjectWithTheKitIsComparedWithPlainSpark() throws Exception {
    String kit = Artifacts.dependency("dev.touchpaper:touchpaper-junit:" + LocalRepository.VERSION);
    String argLine = "<argLine>" + String.join(" ", QUICK) + "</argLine>";
    SampleProject project = project(kit, Samples.plugin("maven-surefire-plugin", argLine));
    Samples.test(
        project,
        "SparkTest",
        """
        @Test void starts() throws Exception {
          new org.apache.spark.api.java.JavaSparkContext("local", "kit").stop();
          boolean plain = dev.touchpaper.core.status.Notices.description().isEmpty();
          Files.write(Path.of("sides"), List.of(plain ? "plain" : "engine"),
              StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }\
        """);
    String repository =
        LocalRepository.create(folder.resolve("repository"), BENCH.checkout(), BENCH.artifacts());

    Execution run = verifyMaven(project, repository, "test");

    assertThat(project.read("sides")).isEqualToIgnoringWhitespace("plain engine engine engine");
    assertThat(output(0, run)).contains("The engine changes no verdict.");
  }

  @Test
  void aTestJvmThatTheEngineMissesIsAnError() throws Exception {
    String surefire =
        """
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <configuration><argLine>%s %s</argLine></configuration>
          <executions><execution>
            <id>apart</id><goals><goal>test</goal></goals>
            <configuration>
              <test>Apart</test>
              <excludedEnvironmentVariables>JAVA_TOOL_OPTIONS</excludedEnvironmentVariables>
            </configuration>
          </execution></executions>
        </plugin>\
        """
            .formatted(String.join(" ", Launch.ADD_OPENS), String.join(" ", QUICK));
    SampleProject project = project(Samples.JUPITER, surefire);
    Samples.test(project, "Apart", "@Test void passes() {}");
    Samples.test(
        project,
        "SparkTest",
        "@Test void starts() { new org.apache.spark.api.java.JavaSparkContext(\"local\", \"x\").stop(); }");

    assertThat(output(2, verifyMaven(project, "test")))
        .contains("the engine did not run: it did not reach the JVM that wrote ")
        .contains("TEST-sample.Apart.xml");
    assertThat(
            output(
                2,
                verifyMaven(
                    project,
                    "surefire:test",
                    "-Dsurefire.excludedEnvironmentVariables=JAVA_TOOL_OPTIONS")))
        .contains("the engine did not run: no JVM under the command started a local Spark");
  }

  private SampleProject project(String dependencies, String plugins) throws IOException {
    String spark = Artifacts.dependency(SparkLine.NEWEST.coordinates("spark-core"));
    SampleProject project = Samples.project(folder, spark + dependencies, plugins);
    project.environment().putAll(Launch.stock().environment());
    project.environment().put("TOUCHPAPER_DISABLE", "fast-start");
    return project;
  }

  private static Execution verifyMaven(SampleProject project, String... arguments)
      throws Exception {
    String root = project.folder().toString();
    List<String> line =
        new ArrayList<>(List.of("verify", "--reports", root, "--", "mvn", "-B", "-f", root));
    line.addAll(List.of(arguments));
    return project.touchpaper(line.toArray(String[]::new));
  }
}
