package dev.touchpaper.runner.project;

import dev.touchpaper.core.files.Stamps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A project that another tool has built. Its tests are in the folders on its class path. */
public record ClassPathProject(Path directory, List<Path> classPath, List<String> jvmFlags)
    implements Project {
  /** Surefire's, and the names that ScalaTest's users give. */
  private static final List<String> INCLUDES =
      List.of("**/Test*", "**/*Test", "**/*Tests", "**/*TestCase", "**/*Suite", "**/*Spec");

  @Override
  public List<TestModule> build() throws IOException {
    for (Path entry : classPath) {
      if (entry.toString().endsWith(".jar") && !Files.exists(entry)) {
        throw new IOException("the class path has " + entry + ", which does not exist");
      }
    }
    if (classPath.stream()
        .noneMatch(entry -> entry.toString().contains("junit-platform-launcher"))) {
      throw new IOException(
          "the class path needs the jar of org.junit.platform:junit-platform-launcher, and an"
              + " engine for the tests' framework");
    }
    List<String> flags = new ArrayList<>(List.of("-ea"));
    flags.addAll(jvmFlags);
    return List.of(
        new TestModule(
            "",
            directory,
            Path.of(System.getProperty("java.home")),
            classPath,
            folders(),
            INCLUDES,
            List.of("**/*$*"),
            List.of(),
            List.of(),
            flags,
            Map.of(),
            Map.of(),
            Map.of(),
            true,
            Rules.NONE,
            directory.resolve("target/surefire-reports")));
  }

  private List<Path> folders() {
    return classPath.stream().filter(Files::isDirectory).toList();
  }

  @Override
  public Map<String, String> sources() throws IOException {
    return Stamps.under(classPath, "");
  }
}
