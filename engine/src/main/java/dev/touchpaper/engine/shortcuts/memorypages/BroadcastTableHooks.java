package dev.touchpaper.engine.shortcuts.memorypages;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.hook.TargetField;
import java.util.LinkedList;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.unsafe.UnsafeAlignedOffset;
import org.apache.spark.unsafe.memory.MemoryBlock;
import org.jspecify.annotations.Nullable;

/**
 * Splits the first page of a hash table that is built on the driver in two: a small part, and the
 * rest, which is allocated only if the table outgrows that.
 */
@SuppressWarnings("NonApiType") // A hook takes a field as the type that it is declared with.
public final class BroadcastTableHooks {
  private static final String TABLE = "org.apache.spark.unsafe.map.BytesToBytesMap";

  /** Not a power of two, so that no page of Spark's own choosing is mistaken for one of these. */
  private static final long SMALL_PART = (64 << 10) - 8;

  private static final ThreadLocal<@Nullable Long> NEXT_SIZE = new ThreadLocal<>();

  private BroadcastTableHooks() {}

  @Before(TABLE + "#acquireNewPage")
  public static void chooseSize(
      @TargetField("dataPages") LinkedList<MemoryBlock> pages,
      @TargetField("pageSizeBytes") long pageSize,
      @TargetField("pageCursor") long cursor,
      @Arg(0) long required) {
    if (TaskContext.get() == null && pageSize > 2 * SMALL_PART) {
      long rest = pageSize - cursor + UnsafeAlignedOffset.getUaoSize();
      if (pages.isEmpty() && required <= SMALL_PART) {
        Shortcut.MEMORY_PAGES.ran();
        NEXT_SIZE.set(SMALL_PART);
      } else if (pages.size() == 1 && isSplit(pages, pageSize) && required <= rest) {
        NEXT_SIZE.set(rest);
      }
    }
  }

  @Always
  @Redirect(
      value = "org.apache.spark.memory.MemoryConsumer#allocatePage",
      call = "java.lang.Math#max(JJ)")
  public static long size(long pageSize, long required) {
    Long chosen = NEXT_SIZE.get();
    NEXT_SIZE.remove();
    return chosen == null ? Math.max(pageSize, required) : chosen;
  }

  /** The size is a statistic that adaptive execution plans by, so the parts count as one page. */
  @Always
  @After(TABLE + "#getTotalMemoryConsumption")
  public static long asIfWhole(
      long total,
      @TargetField("dataPages") LinkedList<MemoryBlock> pages,
      @TargetField("pageSizeBytes") long pageSize) {
    if (!isSplit(pages, pageSize)) {
      return total;
    }
    long rest = pages.size() > 1 && pages.get(1).size() < pageSize ? pages.get(1).size() : 0;
    return total - SMALL_PART - rest + pageSize;
  }

  private static boolean isSplit(List<MemoryBlock> pages, long pageSize) {
    return pageSize > 2 * SMALL_PART && !pages.isEmpty() && pages.get(0).size() == SMALL_PART;
  }
}
