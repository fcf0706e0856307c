package dev.touchpaper.kit;

import dev.touchpaper.sessions.Cluster;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** Sends a cluster the part of the test class path that its executors lack. */
final class Shipment {
  /** From a range, so that an executor answers and not the optimizer. */
  private static final String CLASS_PATH_QUERY =
      "SELECT reflect('java.lang.System', 'getProperty', 'java.class.path') FROM range(0, 1, 1, 1)";

  private Shipment() {}

  static void send(SparkSession session, Consumer<String> addJar) {
    List<Path> classPath = classPath();
    // Folders go first: even the query below may need the project's Kryo registrator.
    classPath.stream().filter(Files::isDirectory).forEach(folder -> addJar.accept(pack(folder)));
    String remote =
        Cluster.await(
            "no executor ran a task (are there workers with free cores and memory?)",
            () -> session.sql(CLASS_PATH_QUERY).first().getString(0));
    Set<String> present =
        Stream.of(remote.split("[:;]", -1)).map(Shipment::library).collect(Collectors.toSet());
    Set<Path> names = new HashSet<>();
    for (Path entry : classPath) {
      if (Files.isRegularFile(entry)
          && entry.toString().endsWith(".jar")
          && !present.contains(library(entry.toString()))
          && !isToolchain(entry)) {
        // Spark knows a jar by its file name alone.
        addJar.accept(names.add(entry.getFileName()) ? entry.toString() : copy(entry));
      }
    }
  }

  /** A jar's name without its version. The cluster's own copy would win over a shipped one. */
  private static String library(String path) {
    return path.replaceFirst(".*[/\\\\]", "").replaceFirst("-\\d[\\w.]*(-SNAPSHOT)?\\.jar$", "");
  }

  private static boolean isToolchain(Path jar) {
    return library(jar.toString())
        .matches("spark-connect-(client-jvm|shims)_.*|surefire.*|touchpaper-engine");
  }

  private static List<Path> classPath() {
    Set<Path> entries = new LinkedHashSet<>();
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    for (; loader != null; loader = loader.getParent()) {
      if (loader instanceof URLClassLoader urls) {
        Stream.of(urls.getURLs())
            .filter(url -> url.getProtocol().equals("file"))
            .forEach(url -> entries.add(Path.of(URI.create(url.toString().replace(" ", "%20")))));
      }
    }
    // Surefire and Gradle start from a stub, but put the real class path in this property.
    Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .filter(entry -> !entry.isEmpty())
        .forEach(entry -> entries.add(Path.of(entry).toAbsolutePath().normalize()));
    return List.copyOf(entries);
  }

  private static String pack(Path folder) {
    try {
      Path jar = temporaryJar();
      try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
          Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          out.putNextEntry(
              new JarEntry(folder.relativize(file).toString().replace(File.separatorChar, '/')));
          Files.copy(file, out);
        }
      }
      return jar.toString();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot pack " + folder, e);
    }
  }

  private static String copy(Path jar) {
    try {
      return Files.copy(jar, temporaryJar(), StandardCopyOption.REPLACE_EXISTING).toString();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot copy " + jar, e);
    }
  }

  private static Path temporaryJar() throws IOException {
    Path jar = Files.createTempFile("touchpaper-classes-", ".jar");
    jar.toFile().deleteOnExit();
    return jar;
  }
}
