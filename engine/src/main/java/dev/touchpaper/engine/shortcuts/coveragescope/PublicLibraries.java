package dev.touchpaper.engine.shortcuts.coveragescope;

import dev.touchpaper.core.files.CodeSources;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.support.Handover;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells the classes that no coverage report is about. It runs while classes load, and so uses no
 * lambdas or streams, which would load more.
 */
public final class PublicLibraries {
  private static final Pattern ENGINE = Pattern.compile("dev/touchpaper/(core|engine)/");

  /** What Spark and the usual test frameworks bring. */
  private static final String[] PACKAGES = {
    "org/apache/",
    "scala/",
    "org/sparkproject/",
    "com/fasterxml/",
    "io/netty/",
    "org/codehaus/",
    "org/antlr/",
    "org/json4s/",
    "com/google/",
    "com/codahale/",
    "com/esotericsoftware/",
    "com/ibm/icu/",
    "com/univocity/",
    "com/ctc/wstx/",
    "com/twitter/chill/",
    "com/github/luben/",
    "org/slf4j/",
    "org/roaringbitmap/",
    "org/xerial/",
    "net/jpountz/",
    "shaded/parquet/",
    "org/datanucleus/",
    "breeze/",
    "io/delta/",
    "org/junit/",
    "org/scalatest/",
    "org/scalactic/",
    "org/mockito/",
    "net/bytebuddy/",
    "org/assertj/"
  };

  private static final Map<String, Boolean> DOWNLOADED = new ConcurrentHashMap<>();

  private PublicLibraries() {}

  /** Called by JaCoCo's transformer, for each class that it is shown. */
  public static boolean include(@Nullable String internalName, @Nullable ProtectionDomain domain) {
    if (internalName == null || domain == null) {
      return false;
    }
    if (ENGINE.matcher(internalName).lookingAt()) {
      return true;
    }
    for (String each : PACKAGES) {
      if (internalName.startsWith(each) && isDownloaded(domain.getCodeSource())) {
        Shortcut.COVERAGE_SCOPE.ran();
        return true;
      }
    }
    return false;
  }

  private static boolean isDownloaded(@Nullable CodeSource source) {
    URL location = source == null ? null : source.getLocation();
    if (location == null || !location.getProtocol().equals("file")) {
      return false;
    }
    Boolean known = DOWNLOADED.get(location.getPath());
    if (known == null) {
      File jar = CodeSources.toPath(location).toFile();
      // The overlay has the engine's versions of Spark's classes, which no report could match.
      known = isDownloaded(jar) || jar.getPath().equals(Handover.OVERLAY.value().orElse(""));
      DOWNLOADED.put(location.getPath(), known);
    }
    return known;
  }

  /** Whether a build tool fetched this release from a repository. */
  static boolean isDownloaded(File jar) {
    String path = jar.getPath().replace(File.separatorChar, '/');
    if (!path.endsWith(".jar") || path.contains("SNAPSHOT")) {
      return false;
    }
    // The caches of Gradle and of sbt's Coursier hold nothing that was built here.
    if (path.contains("/modules-2/files-2.1/") || path.contains("/v1/https/")) {
      return true;
    }
    // Maven notes "name>repository" for each file, with no repository for one that it installed.
    Properties origins = new Properties();
    try (InputStream in = new FileInputStream(new File(jar.getParent(), "_remote.repositories"))) {
      origins.load(in);
    } catch (IOException | IllegalArgumentException e) {
      return false;
    }
    String entry = jar.getName() + ">";
    for (String key : origins.stringPropertyNames()) {
      if (key.startsWith(entry)) {
        return !origins.containsKey(entry);
      }
    }
    return false;
  }
}
