package dev.touchpaper.engine.support;

import dev.touchpaper.core.jvm.JdkInternals;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How much stack a thread has, unless it asks for another size. */
public final class ThreadStacks {
  private static final Pattern STACK_FLAG =
      Pattern.compile("-X(ss|X:ThreadStackSize=)([1-9]\\d*)([kKmMgG]?)");

  /** In this JVM. */
  public static final long BYTES = bytesUnder(JdkInternals.jvmArguments());

  /** On plain Spark: a restart may have enlarged it. */
  public static final long PLAIN_BYTES =
      Handover.STACK_BYTES.value().map(Long::parseLong).orElse(BYTES);

  /** C1's frames are larger: three times C2's, for a simple recursion. */
  public static final int C1_FRAME_GROWTH = 4;

  /** Enough to copy, at any stage of compilation, the deepest graph that plain Spark can copy. */
  public static final long ROOMY = Math.max(BYTES, C1_FRAME_GROWTH * PLAIN_BYTES);

  private ThreadStacks() {}

  /** The last flag that gives a size decides. */
  public static long bytesUnder(List<String> jvmFlags) {
    long bytes = System.getProperty("os.arch").matches("amd64|x86_64") ? 1L << 20 : 2L << 20;
    for (String flag : jvmFlags) {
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
