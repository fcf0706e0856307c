package dev.touchpaper.engine.start;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.touchpaper.engine.cache.CacheFolder;
import dev.touchpaper.engine.cache.Key;
import dev.touchpaper.engine.support.Handover;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/**
 * Whether a project's tests are the kind that gain from a JVM tuned for short runs. Small tests run
 * a quarter faster without the optimizing compiler, and large jobs several times slower; a JVM
 * cannot change its mind, so this goes by the project's earlier runs. With none, a JVM for one run
 * keeps that compiler.
 */
final class Workload {
  /** Where the two effects cancel out. */
  private static final double HEAVY_SHARE = 0.15;

  /** A cold JVM's first tasks take this long in all, however small they are. */
  private static final Duration WARM_UP = Duration.ofSeconds(3);

  /** From here on the optimizing compiler pays for itself, whatever the tests are. */
  private static final Duration LONG_RUN = Duration.ofMinutes(5);

  private static final String LIGHT = "light";
  private static final String LENGTH = "\\d{1,18}";

  private final Path file;

  private Workload(String name) {
    file = CacheFolder.get().resolve("workloads", name);
  }

  static Workload of(ClassPath classPath) {
    Key project = new Key().add(System.getProperty(Restart.PROJECT_PROPERTY, ""));
    for (Path entry : classPath.project()) {
      if (Files.isDirectory(entry)) {
        project.add(entry);
      }
    }
    for (Path jar : classPath.libraries()) {
      project.add(String.valueOf(jar.getFileName()));
    }
    return new Workload(project.toString());
  }

  /** In a restarted JVM, the one whose {@link #handoverFlag} it was given. */
  static Workload handedOver() {
    return new Workload(Handover.WORKLOAD.value().orElseThrow());
  }

  String handoverFlag() {
    return Handover.WORKLOAD.flag(file.getFileName());
  }

  boolean isLight() {
    return read().equals(LIGHT);
  }

  boolean isHeavy() {
    return read().matches(LENGTH);
  }

  /**
   * A heavy run is remembered by its length, so that a rerun of one small test does not erase it.
   */
  void record(Duration run, Duration longTasks) {
    boolean heavy =
        run.compareTo(LONG_RUN) > 0
            || longTasks.minus(WARM_UP).toMillis() > HEAVY_SHARE * run.toMillis();
    String earlier = read();
    if (heavy) {
      write(String.valueOf(run.toMillis()));
    } else if (!earlier.equals(LIGHT)
        && (!earlier.matches(LENGTH) || 3 * run.toMillis() > Long.parseLong(earlier))) {
      write(LIGHT);
    }
  }

  /** The total of the nanoseconds that a JVM has noted in a {@link Handover#LONG_TASKS} file. */
  static Duration longTasks(Path notes) throws IOException {
    long nanos = 0;
    for (ByteBuffer each = ByteBuffer.wrap(Files.readAllBytes(notes));
        each.remaining() >= Long.BYTES; ) {
      nanos += each.getLong();
    }
    return Duration.ofNanos(nanos);
  }

  private String read() {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (IOException none) {
      return "";
    }
  }

  private void write(String text) {
    CacheFolder.get().write(file, text.getBytes(ISO_8859_1));
  }
}
