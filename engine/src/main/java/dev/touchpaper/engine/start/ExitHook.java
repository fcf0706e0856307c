package dev.touchpaper.engine.start;

import dev.touchpaper.core.files.Folders;
import dev.touchpaper.engine.support.Handover;
import dev.touchpaper.engine.warm.WarmUp;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** As a restarted JVM ends, keeps what its run can teach the next: its workload and its classes. */
final class ExitHook implements Runnable {
  private final long start = System.nanoTime();

  // Settled at the start, since a test may clear the system properties that they come from.
  private final boolean warm = WarmJvmTuning.isWarm();
  private final Workload workload = Workload.handedOver();

  private ExitHook() {}

  static void register() {
    Runtime.getRuntime().addShutdownHook(new Thread(new ExitHook(), "touchpaper-exit"));
  }

  @Override
  public void run() {
    Path scratch = Path.of(Handover.SCRATCH.value().orElseThrow());
    boolean builderHasScratch = false;
    try {
      // The sample job says nothing about the weight of the project's tests.
      if (!warm && !WarmUp.isAsked()) {
        workload.recordThisJvm(Duration.ofNanos(System.nanoTime() - start));
      }
      builderHasScratch =
          ArchiveBuilder.startIfNeeded(Handover.ARCHIVE.value().isPresent(), scratch);
    } catch (IOException | RuntimeException ignored) {
      // The next run is slower for it, and tries again.
    } finally {
      if (!builderHasScratch) {
        Folders.delete(scratch);
      }
    }
  }
}
