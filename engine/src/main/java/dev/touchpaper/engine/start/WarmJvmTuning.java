package dev.touchpaper.engine.start;

import dev.touchpaper.core.launch.LaunchProperty;
import dev.touchpaper.engine.support.Handover;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The tuning of a JVM that serves many runs, and so is judged run by run. */
public final class WarmJvmTuning {
  private WarmJvmTuning() {}

  static boolean isWarm() {
    return LaunchProperty.WARM.value().isPresent();
  }

  /** On few cores, C2 would be in the tests' way for several runs. */
  static List<String> flagsFor(JavaCommand command, Workload workload) throws IOException {
    return Tuning.flagsFor(command, Tuning.hasFewCores() && !workload.isHeavy());
  }

  /**
   * Notes a run that has ended, and returns whether a new JVM would be tuned better for its like.
   */
  public static boolean outgrown(Duration run) throws IOException {
    Optional<Path> notes = Handover.LARGE_TASKS.value().map(Path::of);
    if (notes.isEmpty() || !Files.exists(notes.get())) {
      return false;
    }
    Workload workload = Workload.handedOver();
    workload.recordThisJvm(run);
    return workload.isHeavy() && Handover.C1_ONLY.value().isPresent();
  }
}
