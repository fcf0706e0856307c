package dev.touchpaper.runner.project;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.core.files.CodeSources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The JUnit Platform that comes with Touchpaper, for ScalaTest and JUnit 4. */
public final class OwnPlatform {
  private static final String LAUNCHER = "junit-platform-launcher";

  /** A class in each jar, by the jar's name. */
  private static final Map<String, String> JARS =
      new TreeMap<>(
          Map.of(
              LAUNCHER,
              "org/junit/platform/launcher/Launcher",
              "junit-platform-engine",
              "org/junit/platform/engine/TestEngine",
              "junit-platform-commons",
              "org/junit/platform/commons/JUnitException",
              "opentest4j",
              "org/opentest4j/AssertionFailedError"));

  private OwnPlatform() {}

  static boolean has(List<Path> classPath, String jar) {
    return classPath.stream()
        .anyMatch(entry -> String.valueOf(entry.getFileName()).startsWith(jar));
  }

  /**
   * The class path, with a launcher.
   *
   * @param forJunit4 whether to add Vintage, if the launcher is added
   * @throws IOException if it has a part of another version of the Platform
   */
  public static List<Path> addedTo(List<Path> classPath, boolean forJunit4) throws IOException {
    if (has(classPath, LAUNCHER)) {
      return classPath;
    }
    if (has(classPath, "junit-platform-")) {
      throw new IOException("the class path needs the jar of org.junit.platform:" + LAUNCHER);
    }
    List<Path> completed = new ArrayList<>(classPath);
    for (Map.Entry<String, String> jar : JARS.entrySet()) {
      if (!has(classPath, jar.getKey())) {
        completed.add(jarOf(jar.getValue()));
      }
    }
    if (forJunit4) {
      completed.add(jarOf("org/junit/vintage/engine/VintageTestEngine"));
    }
    return completed;
  }

  private static Path jarOf(String type) throws IOException {
    return CodeSources.fileOf(requireNonNull(ClassLoader.getSystemResource(type + ".class")));
  }
}
