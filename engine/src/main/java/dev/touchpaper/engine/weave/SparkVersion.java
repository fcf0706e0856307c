package dev.touchpaper.engine.weave;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Properties;

/** The version of a Spark that has not been loaded. */
record SparkVersion(String text) {
  private static final List<String> KNOWN_LINES = List.of("3.5", "4.0", "4.1", "4.2", "4.3");

  static SparkVersion in(ClassLoader loader) throws IOException, Mismatch {
    Properties build = new Properties();
    try (InputStream in = loader.getResourceAsStream("spark-version-info.properties")) {
      if (in != null) {
        build.load(in);
      }
    }
    SparkVersion version = new SparkVersion(build.getProperty("version", "of unknown version"));
    if (version.position() < 0) {
      throw new Mismatch(
          "this is Spark "
              + version.text
              + " and the engine knows "
              + String.join(", ", KNOWN_LINES));
    }
    return version;
  }

  boolean isAtLeast(String line) {
    return position() >= KNOWN_LINES.indexOf(line);
  }

  private int position() {
    return KNOWN_LINES.indexOf(text.substring(0, Math.max(0, text.lastIndexOf('.'))));
  }
}
