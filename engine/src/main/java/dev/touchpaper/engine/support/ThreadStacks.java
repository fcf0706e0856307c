package dev.touchpaper.engine.support;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** How much stack a thread has, unless it asks for another size. */
public final class ThreadStacks {
  public static final long DEFAULT_BYTES = defaultBytes();

  private ThreadStacks() {}

  private static long defaultBytes() {
    String kilobytes =
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
            .getVMOption("ThreadStackSize")
            .getValue();
    // On Windows it is 0, for the system's own default.
    return kilobytes.equals("0") ? 1 << 20 : Long.parseLong(kilobytes) << 10;
  }
}
