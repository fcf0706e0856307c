package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.BENCH;
import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.harness.Artifacts;
import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.LocalRepository;
import dev.touchpaper.harness.SampleProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The parts of the small Maven projects that the runner is tried on. */
final class Samples {
  static final String JUPITER = Artifacts.dependency("org.junit.jupiter:junit-jupiter:6.1.3");

  private Samples() {}

  static SampleProject project(Path scratch, String dependencies, String plugins)
      throws IOException {
    SampleProject project = new SampleProject(BENCH.checkout(), scratch);
    project.write("pom.xml", pom("sample", "", dependencies, plugins));
    return project;
  }

  /** A copy of a Gradle or sbt example, which finds this build's plugin. */
  static SampleProject example(String name, Path scratch) throws IOException, InterruptedException {
    SampleProject project = new SampleProject(BENCH.checkout(), scratch);
    project.copy(BENCH.checkout().resolve("examples/" + name), "");
    String repository =
        LocalRepository.create(scratch.resolve("repository"), BENCH.checkout(), BENCH.artifacts());
    project.environment().put("SBT_OPTS", "-Dsbt.server.autostart=false " + repository);
    project.write("gradle.properties", repository.replace("-D", "systemProp."));
    // StartIT has the archive. Here it would only be built, and never used.
    project.environment().put("TOUCHPAPER_DISABLE", "fast-start");
    project.environment().put("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1");
    return project;
  }

  static String pom(String name, String more, String dependencies, String plugins) {
    return """
    <project>
      <modelVersion>4.0.0</modelVersion>
      <groupId>sample</groupId><artifactId>%s</artifactId><version>1</version>
      %s
      <properties>
        <maven.compiler.release>${java.specification.version}</maven.compiler.release>
        <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
      </properties>
      <dependencies>%s</dependencies>
      <build>
        <pluginManagement><plugins>
          <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
          <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
          <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.7.0</version></plugin>
        </plugins></pluginManagement>
        <plugins>%s</plugins>
      </build>
    </project>
    """
        .formatted(name, more, dependencies, plugins);
  }

  static String plugin(String artifact, String configuration) {
    return "<plugin><artifactId>%s</artifactId><configuration>%s</configuration></plugin>"
        .formatted(artifact, configuration);
  }

  /** Writes a test class, or a helper of theirs, in the package {@code sample}. */
  static void test(SampleProject project, String name, String body) throws IOException {
    project.write(
        testFile(name),
        """
        package sample;
        import static org.junit.jupiter.api.Assertions.*;
        import java.nio.file.*;
        import java.util.*;
        import org.junit.jupiter.api.*;
        %s
        """
            .formatted(
                body.matches("(?s)(|.*\\s)class " + name + "\\b.*")
                    ? body
                    : "class " + name + " {" + body + "}"));
  }

  static String testFile(String name) {
    return "src/test/java/sample/" + name + ".java";
  }

  /** Everything that the command printed, once its exit code is as expected. */
  static String output(int exitCode, Execution run) throws IOException {
    String output = run.readOutput();
    assertThat(run.exitCode()).as(output).isEqualTo(exitCode);
    return output;
  }

  /** The simple names of the classes that ran, in order. */
  static List<String> ran(String output) {
    return Pattern.compile("(?m)^(?:PASS|FAIL) \\S*?(\\w+):")
        .matcher(output)
        .results()
        .map(line -> line.group(1))
        .toList();
  }
}
