package dev.touchpaper.daemon.worker;

import dev.touchpaper.daemon.protocol.Message;
import dev.touchpaper.daemon.protocol.WorkerFolder;
import dev.touchpaper.engine.start.WarmJvmTuning;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps a warm worker small, and decides when it should leave. */
final class Upkeep {
  static final Duration INTERVAL = Duration.ofSeconds(3);

  /** Only a full collection unloads the classes of earlier runs. */
  private static final int RUNS_BETWEEN_COLLECTIONS = 20;

  private static final double FULLEST_HEAP = 0.5;
  private static final long LARGEST_METASPACE = 1L << 30;
  private static final double LEAST_FREE_MEMORY = 0.08;

  private final WorkerFolder folder;
  private final AtomicInteger runs = new AtomicInteger();
  private int collectedAt;

  Upkeep(WorkerFolder folder) {
    this.folder = folder;
  }

  /** Returns why the worker should leave, if it should. */
  Optional<String> afterRun(Duration run) throws IOException {
    if (WarmJvmTuning.outgrown(run)) {
      return Optional.of("its tests had large jobs, which need C2");
    }
    return runs.incrementAndGet() - collectedAt >= RUNS_BETWEEN_COLLECTIONS
        ? collect()
        : Optional.empty();
  }

  Optional<String> whileIdle(Duration idle, Duration patience) throws IOException {
    if (idle.compareTo(patience) > 0 || !Files.exists(folder.socket())) {
      return Optional.of("it was idle for too long");
    }
    if (freeShareOfMemory() < LEAST_FREE_MEMORY) {
      return Optional.of("the machine was short of memory");
    }
    return runs.get() > collectedAt ? collect() : Optional.empty();
  }

  private Optional<String> collect() {
    collectedAt = runs.get();
    System.gc();
    return heap() > FULLEST_HEAP * Runtime.getRuntime().maxMemory()
            || metaspace() > LARGEST_METASPACE
        ? Optional.of("its memory was filling up")
        : Optional.empty();
  }

  /** Only Linux says how much of its file cache could be given back. */
  private static double freeShareOfMemory() throws IOException {
    Path linux = Path.of("/proc/meminfo");
    Matcher sizes =
        Pattern.compile("(?s)MemTotal: +(\\d+).*MemAvailable: +(\\d+)")
            .matcher(Files.exists(linux) ? Files.readString(linux) : "");
    return sizes.find()
        ? Double.parseDouble(sizes.group(2)) / Double.parseDouble(sizes.group(1))
        : 1;
  }

  Message.Status status(String name, boolean busy) {
    return new Message.Status(
        name, ProcessHandle.current().pid(), busy, runs.get(), heap(), metaspace());
  }

  private static long heap() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  private static long metaspace() {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getName().equals("Metaspace"))
        .mapToLong(pool -> pool.getUsage().getUsed())
        .sum();
  }
}
