package dev.touchpaper.engine.start;

import dev.touchpaper.engine.support.Handover;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * JVM flags for a light {@link Workload}. Each group is left out if the user has a say in its
 * matter.
 */
final class Tuning {
  private static final long SMALLEST_HEAP_TO_TUNE = 2L << 30;
  private static final Path HUGE_PAGES = Path.of("/sys/kernel/mm/transparent_hugepage/enabled");

  private Tuning() {}

  static List<String> flagsFor(JavaCommand command, boolean quickCompilerOnly) throws IOException {
    // The first JVM has checked the user's flags. This is for a JDK that has dropped one of these.
    List<String> flags = new ArrayList<>(List.of("-XX:+IgnoreUnrecognizedVMOptions"));
    if (quickCompilerOnly
        && !command.hasFlag("-Xint|-Xcomp|-XX:[+-]?(Tier|Compil|CICompil|\\w*JVMCI).*")) {
      // Only the quick compiler, and sooner: most of Spark's code runs hundreds of times, not
      // millions.
      flags.addAll(
          List.of(
              "-XX:TieredStopAtLevel=1",
              "-XX:Tier0InvokeNotifyFreqLog=5",
              "-XX:Tier3InvocationThreshold=60",
              "-XX:Tier3MinInvocationThreshold=30",
              "-XX:Tier3CompileThreshold=600",
              "-XX:Tier3BackEdgeThreshold=5000",
              Handover.QUICK_COMPILER_ONLY.flag(true)));
    }
    // Also for the user's own choice of the quick compiler, whose default of 48 MB Spark overflows.
    if (!command.hasFlag("-XX:\\w*Code\\w*Size=.*")) {
      flags.add("-XX:ReservedCodeCacheSize=512m");
    }
    long heap = Runtime.getRuntime().maxMemory();
    boolean usesG1 = Runtime.getRuntime().availableProcessors() > 1;
    if (usesG1
        && heap >= SMALLEST_HEAP_TO_TUNE
        && !command.hasFlag("-Xmn.*|-XX:[+-]?(Use\\w+GC|G1|\\w*New|\\w*Tenur|\\w*ServerClass).*")) {
      // The same eden over and over, since a page costs most the first time that it is touched.
      flags.addAll(
          List.of(
              "-XX:+UseParallelGC",
              "-Xmn256m",
              "-XX:InitialTenuringThreshold=1",
              "-XX:MaxTenuringThreshold=1"));
      flags.add(Handover.MAX_MEMORY.flag(heap));
      if (!command.hasFlag("-Xms.*|-XX:(Initial|MinHeap).*")) {
        flags.add("-Xms1g");
      }
    }
    if (!command.hasFlag("-XX:\\w*MetaspaceSize=.*")) {
      flags.add("-XX:MetaspaceSize=512m"); // Or each step up to it is a full collection.
    }
    if (!command.hasFlag("-XX:.*(Huge|Large)Page.*")
        && Files.isReadable(HUGE_PAGES)
        && Files.readString(HUGE_PAGES).contains("[madvise]")) {
      flags.add("-XX:+UseTransparentHugePages");
    }
    return flags;
  }
}
