package dev.touchpaper.engine.start;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.launch.LaunchProperty;
import dev.touchpaper.engine.support.Handover;
import dev.touchpaper.engine.support.LargeTasks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/**
 * Whether a project's tests are the kind that gain from a JVM tuned for short runs. Small tests run
 * a quarter faster without C2, and large jobs several times slower; a JVM cannot change its mind,
 * so this goes by the project's earlier runs. With none, a JVM for one run keeps that compiler.
 */
final class Workload {
  /** Where the two effects cancel out. */
  private static final double HEAVY_SHARE = 0.15;

  /** A cold JVM's first tasks take this long in all, however small they are. */
  private static final Duration WARM_UP = Duration.ofSeconds(3);

  /** From here on C2 pays for itself, whatever the tests are. */
  private static final Duration LONG_RUN = Duration.ofSeconds(90);

  /** From here on a job lasts long enough for C2 to compile its loop. */
  private static final long MANY_ROWS = 10_000_000;

  private static final Duration HOLD = Duration.ofDays(7);

  private static final String LIGHT = "light";

  /** A heavy project's record is the time until which no light run replaces it. */
  private static final String EPOCH_SECOND = "\\d{1,18}";

  private final Path file;

  private Workload(String name) {
    file = CacheFolder.ofThisJvm().resolve("workloads", name);
  }

  static Workload of(ClassPath classPath) {
    Key project = new Key().add(LaunchProperty.PROJECT.value().orElse(""));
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
    return read().matches(EPOCH_SECOND);
  }

  void recordThisJvm(Duration run) throws IOException {
    LargeTasks tasks = LargeTasks.drain(Path.of(Handover.LARGE_TASKS.value().orElseThrow()));
    record(run, tasks, Handover.C1_ONLY.value().isPresent(), Instant.now());
  }

  /**
   * Rows decide where they can, since their number does not depend on the compiler. Time does: a
   * run may look light under C2 and heavy under C1, and the choice would flip on every run. So a
   * verdict that is sure holds for a while, also against the build's other forks and the rerun of
   * one small test. Time under C2 alone is not sure, as a first run's tasks also compile code.
   */
  void record(Duration run, LargeTasks tasks, boolean underC1Alone, Instant now) {
    String earlier = read();
    boolean held = earlier.matches(EPOCH_SECOND) && Long.parseLong(earlier) > now.getEpochSecond();
    boolean slow =
        run.compareTo(LONG_RUN) > 0
            || tasks.cpuTime().minus(WARM_UP).toMillis() > HEAVY_SHARE * run.toMillis();
    if (tasks.rows() > MANY_ROWS || (slow && (underC1Alone || held))) {
      write(String.valueOf(now.plus(HOLD).getEpochSecond()));
    } else if (slow) {
      write(String.valueOf(now.getEpochSecond()));
    } else if (!held && !earlier.equals(LIGHT)) {
      write(LIGHT);
    }
  }

  private String read() {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (IOException none) {
      return "";
    }
  }

  private void write(String text) {
    CacheFolder.ofThisJvm().write(file, text.getBytes(ISO_8859_1));
  }
}
