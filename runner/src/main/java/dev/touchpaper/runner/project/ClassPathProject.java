package dev.touchpaper.runner.project;

import dev.touchpaper.core.files.Stamps;
import dev.touchpaper.daemon.protocol.Message;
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
    boolean hasJunit4 = OwnPlatform.has(classPath, "junit-4.");
    // ScalaTest's own engine for the JUnit Platform is org.scalatestplus:junit-5-10, or the like.
    boolean needsScalaTest =
        OwnPlatform.has(classPath, "scalatest") && !OwnPlatform.has(classPath, "junit-5-");
    if (!hasJunit4 && !needsScalaTest && !OwnPlatform.has(classPath, "junit-platform-launcher")) {
      throw new IOException(
          "the class path needs ScalaTest, JUnit 4, or org.junit.platform:junit-platform-launcher"
              + " and an engine for the tests' framework");
    }
    List<String> flags = new ArrayList<>(List.of("-ea"));
    flags.addAll(jvmFlags);
    return List.of(
        new TestModule(
            "",
            directory,
            Path.of(System.getProperty("java.home")),
            OwnPlatform.addedTo(classPath, hasJunit4),
            folders(),
            INCLUDES,
            List.of("**/*$*"),
            List.of(),
            List.of(),
            flags,
            Map.of(),
            Map.of(),
            needsScalaTest ? Map.of(Message.Begin.SCALATEST, "beside") : Map.of(),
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
