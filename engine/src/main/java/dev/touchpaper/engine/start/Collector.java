package dev.touchpaper.engine.start;

import dev.touchpaper.engine.support.Handover;
import java.util.ArrayList;
import java.util.List;

/**
 * The flags that put the parallel collector in the place of G1. It uses the same eden over and
 * over, since a page costs most the first time that it is touched.
 */
final class Collector {
  private static final long SMALLEST_HEAP = 2L << 30;

  /** Past this, references grow from four bytes to eight, and less would fit. */
  private static final long LARGEST_COMPRESSED_HEAP = 31L << 30;

  private static final long SMALLEST_UNCOMPRESSED_HEAP = 32L << 30;
  private static final long SMALLEST_YOUNG_GENERATION = 256L << 20;
  private static final long YOUNG_GENERATION_PER_CORE = 128L << 20;

  /**
   * The {@code -XX} flags that mean the same under either collector. Hundreds tune one, and their
   * names follow no rule, so any other is taken to.
   */
  private static final String NEUTRAL_FLAGS =
      String.join(
          "|",
          "Flags|VMOptionsFile|IgnoreUnrecognizedVMOptions|Unlock\\w+|ActiveProcessorCount",
          "(Max|Min|Initial)(HeapSize|RAM\\w*)|MaxDirectMemorySize|SoftRefLRUPolicyMSPerMB",
          "\\w*MetaspaceSize|\\w*PermSize|CMSClassUnloadingEnabled|CompressedClassSpaceSize",
          "Tier\\w+|Compile\\w+|CICompilerCount|\\w*Code\\w+|ThreadStackSize|Shared\\w+",
          "HeapDumpPath|\\w*OnOutOfMemoryError|OnError|ErrorFile|\\w*StackTrace\\w*",
          "EnableDynamicAgentLoading|UsePerfData|UseContainerSupport");

  private Collector() {}

  static List<String> flagsFor(JavaCommand command, boolean forSmallTests) {
    Runtime runtime = Runtime.getRuntime();
    long heap = runtime.maxMemory();
    int cores = runtime.availableProcessors();
    long young =
        forSmallTests
            ? SMALLEST_YOUNG_GENERATION
            : Math.min(cores * YOUNG_GENERATION_PER_CORE, heap / 8);
    boolean usesG1 = cores > 1;
    boolean hasInitialHeap = command.hasFlag("-Xms.*|-XX:(Initial|MinHeap).*");
    if (!usesG1
        || heap < SMALLEST_HEAP
        || (heap + young > LARGEST_COMPRESSED_HEAP && heap < SMALLEST_UNCOMPRESSED_HEAP)
        // The JVM would complain on standard output, and start with no room for old objects.
        || (hasInitialHeap && runtime.totalMemory() < 2 * young)
        || command.hasFlag("-Xmn.*|-XX:(?![+-]?(" + NEUTRAL_FLAGS + ")(=|$)).*")
        // This variable beats the command line, so the heap could not be given its extra room.
        || System.getenv().getOrDefault("_JAVA_OPTIONS", "").matches("(?s).*-X(mx|X:MaxHeap).*")) {
      return List.of();
    }
    long megabytes = young >> 20;
    List<String> flags =
        new ArrayList<>(
            List.of(
                "-XX:+UseParallelGC",
                "-XX:-UseGCOverheadLimit", // G1 keeps going in a heap that is nearly full.
                "-Xmn" + megabytes + "m",
                // G1 can fill its whole heap with old objects, or with one array.
                "-Xmx" + ((heap >> 20) + megabytes) + "m",
                "-XX:InitialTenuringThreshold=1",
                "-XX:MaxTenuringThreshold=1",
                Handover.MAX_MEMORY.flag(heap)));
    if (!hasInitialHeap) {
      flags.add("-Xms" + 4 * megabytes + "m");
    }
    return List.copyOf(flags);
  }
}
