package dev.touchpaper.engine.shortcuts.memorypages;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.spark.unsafe.memory.MemoryBlock;

/** Holds on to freed pages. */
public final class PoolHooks {
  private static final long SMALLEST_POOLED = 1 << 20;
  private static final int PAGES_HELD = 4 * Runtime.getRuntime().availableProcessors();

  /** Softly, so that they go before the heap runs out. Spark's pool refers to them weakly. */
  private static final Deque<SoftReference<Object>> HELD = new ArrayDeque<>();

  private PoolHooks() {}

  @Before("org.apache.spark.unsafe.memory.HeapMemoryAllocator#free")
  public static void hold(@Arg(0) MemoryBlock page) {
    Object array = page.getBaseObject();
    if (page.size() >= SMALLEST_POOLED) {
      synchronized (HELD) {
        if (HELD.removeIf(held -> held.refersTo(array))) {
          Shortcut.MEMORY_PAGES.ran();
        } else if (HELD.size() == PAGES_HELD) {
          HELD.removeFirst();
        }
        HELD.addLast(new SoftReference<>(array));
      }
    }
  }
}
