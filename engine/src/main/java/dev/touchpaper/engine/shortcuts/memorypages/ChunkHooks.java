package dev.touchpaper.engine.shortcuts.memorypages;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.hook.TargetField;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.apache.spark.storage.StorageUtils$;
import scala.Function1;

/**
 * Reuses the chunk, of 4 MB for a broadcast, that Spark serializes into. It copies the bytes out of
 * a chunk that is not full, and drops the chunk.
 */
public final class ChunkHooks {
  private static final String STREAM = "org.apache.spark.util.io.ChunkedByteBufferOutputStream";
  private static final int SMALLEST_KEPT = 1 << 18;

  /** By the allocator's class, since another allocator may want memory off the heap. */
  private record Spare(Class<?> allocator, SoftReference<ByteBuffer> chunk) {}

  private static final Deque<Spare> SPARES = new ArrayDeque<>();

  private ChunkHooks() {}

  @Redirect(value = STREAM + "#allocateNewChunkIfNeeded", call = "scala.Function1#apply")
  public static Object allocate(Function1<Object, Object> allocator, Object size) {
    synchronized (SPARES) {
      for (Iterator<Spare> spares = SPARES.iterator(); spares.hasNext(); ) {
        Spare spare = spares.next();
        ByteBuffer chunk = spare.chunk.get();
        if (chunk != null
            && spare.allocator == allocator.getClass()
            && size.equals(chunk.capacity())) {
          spares.remove();
          Shortcut.MEMORY_PAGES.ran();
          return chunk.clear();
        }
      }
    }
    return allocator.apply(size);
  }

  @Redirect(
      value = STREAM + "#toChunkedByteBuffer",
      call = "org.apache.spark.storage.StorageUtils$#dispose")
  public static void keep(
      StorageUtils$ storage,
      ByteBuffer chunk,
      @TargetField("allocator") Function1<Object, Object> allocator) {
    if (chunk.isDirect() || chunk.capacity() < SMALLEST_KEPT) {
      storage.dispose(chunk);
      return;
    }
    synchronized (SPARES) {
      if (SPARES.size() > Runtime.getRuntime().availableProcessors()) {
        SPARES.removeLast();
      }
      SPARES.addFirst(new Spare(allocator.getClass(), new SoftReference<>(chunk)));
    }
  }
}
