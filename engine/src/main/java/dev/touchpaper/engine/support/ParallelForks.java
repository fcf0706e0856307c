package dev.touchpaper.engine.support;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.cache.Key;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether this JVM is one of several workers that a test run has in one directory. No
 * other JVM has siblings, whatever runs beside it: its files may be meant to last.
 *
 * <p>A build tool does not tell a worker that it has started others, so each keeps an empty file in
 * the cache while it lives, named for its directory, the tool's process and its own.
 */
public final class ParallelForks {
  /** How the commands of Surefire's, Gradle's and sbt's workers can be told. */
  private static final List<String> WORKER_PROGRAMS =
      List.of(
          File.separator + "surefirebooter",
          "org.apache.maven.surefire.booter.ForkedBooter",
          "org.gradle.process.internal.worker.GradleWorkerMain",
          "sbt.ForkMain");

  /** Surefire starts its workers through one of these. */
  private static final String SHELL = ".*[/\\\\](\\w{0,2}sh|busybox|cmd\\.exe)";

  /** The command line of a worker of pytest-xdist, and the title that it may take instead. */
  private static final List<String> XDIST_WORKER =
      List.of("exec(eval(sys.stdin.readline()))", "[pytest-xdist");

  private static final String SEPARATOR = "-";

  private static @Nullable File marker;

  private ParallelForks() {}

  /** To be called as early as possible, so that workers which start together see each other. */
  public static synchronized void announce() {
    if (marker != null || !containsAny(command(), WORKER_PROGRAMS)) {
      return;
    }
    String name =
        String.join(
            SEPARATOR,
            new Key().add(Path.of("").toAbsolutePath()).toString(),
            String.valueOf(starter().map(ProcessHandle::pid).orElse(0L)),
            String.valueOf(ProcessHandle.current().pid()));
    try {
      marker = CacheFolder.ofThisJvm().createMarker(name);
      marker.deleteOnExit();
    } catch (IOException ignored) {
      // There is no cache to meet in.
    }
  }

  public static synchronized boolean exist() {
    announce();
    return marker == null ? servesXdistWorker() : hasLiveSibling(marker);
  }

  /**
   * Whether this is the JVM of one of several workers of pytest-xdist. It starts with the first
   * test that needs one, so maybe well ahead of the others. The variable alone does not tell, since
   * the programs that a test starts inherit it.
   */
  private static boolean servesXdistWorker() {
    return !System.getenv().getOrDefault("PYTEST_XDIST_WORKER_COUNT", "1").equals("1")
        && command().endsWith("pyspark-shell")
        && starter()
            .flatMap(python -> python.info().commandLine())
            .map(line -> containsAny(line, XDIST_WORKER))
            .orElse(true); // Windows does not tell.
  }

  private static boolean hasLiveSibling(File marker) {
    String[] own = marker.getName().split(SEPARATOR, -1);
    boolean found = false;
    for (File other : Objects.requireNonNullElse(marker.getParentFile().listFiles(), new File[0])) {
      String[] parts = other.getName().split(SEPARATOR, -1);
      if (parts.length == own.length && parts[0].equals(own[0]) && !other.equals(marker)) {
        if (ProcessHandle.of(Long.parseLong(parts[2])).isEmpty()) {
          other.delete(); // Its worker was killed.
        } else {
          found |= parts[1].equals(own[1]);
        }
      }
    }
    return found;
  }

  /** The nearest ancestor that is no shell. */
  private static Optional<ProcessHandle> starter() {
    Optional<ProcessHandle> ancestor = ProcessHandle.current().parent();
    while (ancestor.isPresent() && ancestor.get().info().command().orElse("").matches(SHELL)) {
      ancestor = ancestor.get().parent();
    }
    return ancestor;
  }

  private static String command() {
    return System.getProperty("sun.java.command", "");
  }

  private static boolean containsAny(String text, List<String> parts) {
    return parts.stream().anyMatch(text::contains);
  }
}
