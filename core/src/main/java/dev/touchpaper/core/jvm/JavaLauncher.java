package dev.touchpaper.core.jvm;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;

/** The parts of a {@code java} command. */
public final class JavaLauncher {
  /** For a JVM that is over before C2, or a collector with threads, could pay for itself. */
  public static final List<String> SHORT_LIVED =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

  private JavaLauncher() {}

  /** The running JVM's. */
  public static String executable() {
    return executable(Path.of(System.getProperty("java.home")));
  }

  public static String executable(Path javaHome) {
    return javaHome.resolve("bin").resolve("java").toString();
  }

  public static String classPath(List<Path> entries) {
    StringJoiner joined = new StringJoiner(File.pathSeparator);
    for (Path entry : entries) {
      joined.add(entry.toString());
    }
    return joined.toString();
  }
}
