package dev.touchpaper.runner.project;

import dev.touchpaper.daemon.protocol.Message;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Tests that share a class path, and how their build would run them.
 *
 * @param name its folder's path in the project; empty for the project's own
 * @param testFolders where its tests' class files are
 * @param includes patterns of class files, as Surefire takes them
 * @param tags tag expressions of which a test must match one, unless there are none
 * @param reuseJvms false if each class needs a JVM of its own
 */
public record TestModule(
    String name,
    Path directory,
    Path javaHome,
    List<Path> classPath,
    List<Path> testFolders,
    List<String> includes,
    List<String> excludes,
    List<String> tags,
    List<String> excludedTags,
    List<String> jvmFlags,
    Map<String, String> systemProperties,
    Map<String, String> environment,
    Map<String, String> junitParameters,
    boolean reuseJvms,
    Rules rules,
    Path reports) {
  /** The JUnit parameters of a module whose build runs ScalaTest's suites and nothing else. */
  public static final Map<String, String> SCALATEST_ALONE =
      Map.of(Message.Begin.SCALATEST, Message.Begin.ALONE);

  /** The entries that a build rewrites, as opposed to jars. They need not exist. */
  public List<Path> folders() {
    return classPath.stream().filter(entry -> !Files.isRegularFile(entry)).toList();
  }
}
