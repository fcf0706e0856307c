package dev.touchpaper.runner.plan;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;

/** How many workers finish some jobs soonest. Each new one pays for its own start and JIT. */
public final class WorkerCount {
  /** A worker's tests leave part of a second core idle, and its compiler and collector use some. */
  private static final double CORES_EACH = 1.6;

  /** The processor time that a new JVM spends on loading and compiling Spark. */
  private static final double WARM_UP_MILLIS = 15_000;

  private static final double WORTHWHILE_GAIN = 0.9;
  private static final long BYTES_EACH = 2L << 30;

  private WorkerCount() {}

  /**
   * The number for this machine.
   *
   * @param jobs how many milliseconds each is expected to take
   * @param warm how many workers are running already
   */
  public static int of(List<Long> jobs, int warm) {
    int wanted = fastest(jobs, warm, Runtime.getRuntime().availableProcessors());
    if (wanted == 1) {
      return 1; // Without the cost of starting JMX.
    }
    // Like the number of processors, this follows a container's limit.
    long memory =
        ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize();
    return (int) Math.max(1, Math.min(wanted, memory / BYTES_EACH));
  }

  /** How many times longer a class takes among this many workers than it would alone. */
  public static double crowding(int workers) {
    double cores = Runtime.getRuntime().availableProcessors();
    return Math.max(1, workers * CORES_EACH / Math.max(CORES_EACH, cores));
  }

  static int fastest(List<Long> jobs, int warm, int cores) {
    double work = jobs.stream().mapToLong(Long::longValue).sum();
    double longest = jobs.stream().mapToLong(Long::longValue).max().orElse(0);
    int best = 1;
    double bestMillis = work;
    for (int count = 2; count <= Math.min(cores, jobs.size()); count++) {
      // The recorded times have one worker's warm-up in them, unless it was warm.
      double warmUp = Math.max(0, count - Math.max(1, warm)) * WARM_UP_MILLIS;
      double shared = (work + warmUp / CORES_EACH) / count;
      double millis = Math.max(longest, Math.max(shared, (work * CORES_EACH + warmUp) / cores));
      if (millis < WORTHWHILE_GAIN * bestMillis) {
        best = count;
        bestMillis = millis;
      }
    }
    return best;
  }
}
