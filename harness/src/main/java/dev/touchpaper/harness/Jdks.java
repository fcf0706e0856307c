package dev.touchpaper.harness;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Picks the JDK that a Spark can run on. Before 4.2, its Hadoop does not start on Java 25. */
public final class Jdks {
  private static final Pattern SPARK_CORE = Pattern.compile("spark-core_[\\d.]+-([\\d.]+)\\.jar");
  private static final String NEEDS_AN_OLDER_JDK = "3\\..*|4\\.[01]\\..*";

  private Jdks() {}

  /** The home of this JVM's JDK, or else {@code JAVA17_HOME}. */
  public static Path homeFor(String sparkVersion) {
    if (!sparkVersion.matches(NEEDS_AN_OLDER_JDK)) {
      return Path.of(System.getProperty("java.home"));
    }
    String home = System.getenv().getOrDefault("JAVA17_HOME", "");
    if (home.isEmpty()) {
      throw new IllegalStateException("Spark " + sparkVersion + " needs JAVA17_HOME to be set");
    }
    return Path.of(home);
  }

  /** The {@code java} for the Spark on a class path, if it has one. */
  static Path javaFor(List<Path> classPath) {
    String sparkVersion =
        classPath.stream()
            .map(entry -> SPARK_CORE.matcher(String.valueOf(entry.getFileName())))
            .filter(Matcher::matches)
            .map(name -> name.group(1))
            .findFirst()
            .orElse("");
    return homeFor(sparkVersion).resolve("bin/java");
  }
}
