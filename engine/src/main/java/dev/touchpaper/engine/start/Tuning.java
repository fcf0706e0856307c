package dev.touchpaper.engine.start;

import dev.touchpaper.engine.support.Handover;
import dev.touchpaper.engine.support.ThreadStacks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** JVM flags for a test run. Each group is left out if the user has a say in its matter. */
final class Tuning {
  private static final Path HUGE_PAGES = Path.of("/sys/kernel/mm/transparent_hugepage/enabled");

  /** With fewer, a compiler thread takes a core that the tests would use. */
  private static final int CORES_TO_SPARE_ONE = 4;

  private static final long LARGEST_STACK = 1L << 30;

  private Tuning() {}

  static boolean hasFewCores() {
    return Runtime.getRuntime().availableProcessors() < CORES_TO_SPARE_ONE;
  }

  /**
   * @param forSmallTests whether to add those that would slow a heavy {@link Workload}
   */
  static List<String> flagsFor(JavaCommand command, boolean forSmallTests) throws IOException {
    // The first JVM has checked the user's flags. This is for a JDK that has dropped one of these.
    List<String> flags = new ArrayList<>(List.of("-XX:+IgnoreUnrecognizedVMOptions"));
    if (forSmallTests
        && !command.hasFlag("-Xint|-Xcomp|-XX:[+-]?(Tier|Compil|CICompil|\\w*JVMCI).*")) {
      flags.addAll(c1Only());
      long stack = ThreadStacks.bytesUnder(command.flags());
      flags.add("-Xss" + Math.min(ThreadStacks.C1_FRAME_GROWTH * stack, LARGEST_STACK));
      flags.add(Handover.STACK_BYTES.flag(stack));
    }
    // Also for the user's own choice of C1, whose default of 48 MB Spark overflows.
    if (!command.hasFlag("-XX:\\w*Code\\w*Size=.*")) {
      flags.add("-XX:ReservedCodeCacheSize=512m");
    }
    flags.addAll(Collector.flagsFor(command, forSmallTests));
    if (!command.hasFlag("-XX:\\w*MetaspaceSize=.*")) {
      // By default, each step of Metaspace's growth costs a full collection.
      flags.add("-XX:MetaspaceSize=512m");
    }
    if (!command.hasFlag("-XX:.*(Huge|Large)Page.*")
        && Files.isReadable(HUGE_PAGES)
        && Files.readString(HUGE_PAGES).contains("[madvise]")) {
      flags.add("-XX:+UseTransparentHugePages");
    }
    return flags;
  }

  /**
   * Without C2, and compiling sooner: most of Spark's code runs hundreds of times, not millions.
   */
  private static List<String> c1Only() {
    List<String> flags =
        new ArrayList<>(
            List.of(
                "-XX:TieredStopAtLevel=1",
                "-XX:Tier0InvokeNotifyFreqLog=5",
                "-XX:Tier3InvocationThreshold=60",
                "-XX:Tier3MinInvocationThreshold=30",
                "-XX:Tier3CompileThreshold=600",
                "-XX:Tier3BackEdgeThreshold=5000",
                Handover.C1_ONLY.flag(true)));
    if (hasFewCores()) {
      flags.add("-XX:CICompilerCount=1");
    }
    return flags;
  }
}
