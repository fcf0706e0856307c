package dev.touchpaper.engine.start;

import dev.touchpaper.engine.support.Handover;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** JVM flags for a test run. Each group is left out if the user has a say in its matter. */
final class Tuning {
  private static final Path HUGE_PAGES = Path.of("/sys/kernel/mm/transparent_hugepage/enabled");

  /** With fewer, a compiler thread takes a core that the tests would use. */
  private static final int CORES_TO_SPARE_ONE = 4;

  /** The quick compiler's frames are larger: three times the other's, for a simple recursion. */
  private static final int QUICK_FRAME_GROWTH = 4;

  private static final long LARGEST_STACK = 1L << 30;
  private static final Pattern STACK_FLAG =
      Pattern.compile("-X(ss|X:ThreadStackSize=)([1-9]\\d*)([kKmMgG]?)");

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
      flags.addAll(quickCompilerOnly());
      flags.add("-Xss" + Math.min(QUICK_FRAME_GROWTH * stackBytes(command), LARGEST_STACK));
    }
    // Also for the user's own choice of the quick compiler, whose default of 48 MB Spark overflows.
    if (!command.hasFlag("-XX:\\w*Code\\w*Size=.*")) {
      flags.add("-XX:ReservedCodeCacheSize=512m");
    }
    flags.addAll(Collector.flagsFor(command, forSmallTests));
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

  /**
   * Without the optimizing compiler, and compiling sooner: most of Spark's code runs hundreds of
   * times, not millions.
   */
  private static List<String> quickCompilerOnly() {
    List<String> flags =
        new ArrayList<>(
            List.of(
                "-XX:TieredStopAtLevel=1",
                "-XX:Tier0InvokeNotifyFreqLog=5",
                "-XX:Tier3InvocationThreshold=60",
                "-XX:Tier3MinInvocationThreshold=30",
                "-XX:Tier3CompileThreshold=600",
                "-XX:Tier3BackEdgeThreshold=5000",
                Handover.QUICK_COMPILER_ONLY.flag(true)));
    if (hasFewCores()) {
      flags.add("-XX:CICompilerCount=1");
    }
    return flags;
  }

  /** The size of a thread's stack, by the last flag that gives one. */
  private static long stackBytes(JavaCommand command) {
    long bytes = System.getProperty("os.arch").matches("amd64|x86_64") ? 1L << 20 : 2L << 20;
    for (String flag : command.flags()) {
      Matcher size = STACK_FLAG.matcher(flag);
      if (size.matches()) {
        String unit = size.group(3).toLowerCase(Locale.ROOT);
        int powers = unit.isEmpty() ? 0 : 1 + "kmg".indexOf(unit);
        boolean inKilobytes = !size.group(1).equals("ss");
        bytes = Long.parseLong(size.group(2)) << (10 * (inKilobytes ? powers + 1 : powers));
      }
    }
    return bytes;
  }
}
