package dev.touchpaper.daemon.usage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.launch.AgentEnvironment;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Appends what PySpark's JVM touches to the log of the pytest process that it serves. Entries end
 * in a record separator, and have unit separators between their fields.
 */
public final class GatewayLog {
  public static final String END_OF_ENTRY = "\u001e";
  public static final String BETWEEN_FIELDS = "\u001f";

  /** Followed by a key, whether its file was there, and the modules that it was used from. */
  public static final String USE = "use";

  /** In place of the modules, from a process that cannot know which are running. */
  public static final String RUNNING = "running";

  private static @Nullable GatewayLog current;

  private final OutputStream log;
  private final Accesses found = new Accesses();

  private GatewayLog(String file) throws IOException {
    log = new FileOutputStream(file, /* append= */ true);
  }

  /** Called from Python, once it has reached this JVM. */
  public static synchronized void start(String file, String project) throws IOException {
    stop();
    GatewayLog started = new GatewayLog(file);
    current = started;
    if (!JdkHooks.areInstalled()) {
      started.write(Use.PROCESS.key(""));
    }
    // Spark's own jars are in the setup. It read the others, and its settings, before now.
    Path spark =
        Path.of(System.getenv().getOrDefault("SPARK_HOME", "")).toAbsolutePath().normalize();
    List<Path> own =
        List.of(
            spark.resolve("jars"),
            spark.resolve("python"),
            AgentEnvironment.engineJar().resolveSibling(""));
    Scope scope = new Scope(Map.of(), Path.of(project), List.of(), own);
    for (Path named : namedAtLaunch()) {
      for (Path each : Folders.filesUnder(named)) {
        if (scope.canChange(each)) {
          started.append(Use.FILE.key(each.toString()), "true");
        }
      }
    }
    AccessLog.start(scope, started.found, started::write);
  }

  private static Set<Path> namedAtLaunch() {
    Set<Path> named = new HashSet<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.isEmpty()) {
        named.add(Path.of(entry).toAbsolutePath().normalize());
      }
    }
    Stream.of(System.getProperty("sun.java.command", "").split("[\\s=,:#]"))
        .map(File::new)
        .filter(File::isFile)
        .forEach(file -> named.add(file.toPath().toAbsolutePath().normalize()));
    Stream.of(System.getProperty("spark.jars", "").split(","))
        .filter(jar -> jar.startsWith("file:"))
        .forEach(jar -> named.add(Path.of(URI.create(jar))));
    return named;
  }

  private void write(String key) {
    if (Use.isPath(key)) {
      found.others().remove(key); // The next test may use it too.
      append(key, String.valueOf(found.existed().get(key)), RUNNING);
    } else {
      append(key, "");
    }
  }

  private void append(String... fields) {
    String entry = USE + BETWEEN_FIELDS + String.join(BETWEEN_FIELDS, fields) + END_OF_ENTRY;
    try {
      log.write(entry.getBytes(UTF_8));
    } catch (IOException ignored) {
      // The run is over, or the disk is full, and then pytest cannot end the log either.
    }
  }

  public static synchronized void stop() throws IOException {
    if (current != null) {
      AccessLog.stop();
      current.log.close();
      current = null;
    }
  }
}
