package dev.touchpaper.engine.shortcuts.memoryshuffle;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The shuffle data of one Spark context that is in memory. */
final class Store {
  private static final long BUDGET = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 64);

  record MapId(int shuffleId, long mapId) {
    // Written out, because a record's own are slow to link and slow until the JIT's second tier.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof MapId id && id.shuffleId == shuffleId && id.mapId == mapId;
    }

    @Override
    public int hashCode() {
      return 31 * shuffleId + Long.hashCode(mapId);
    }
  }

  /** A finished map task's output: all its partitions, one after the other. */
  static final class MapOutput {
    private final byte[] data;
    private final int[] offsets;

    MapOutput(byte[] data, long[] lengths) {
      this.data = data;
      this.offsets = new int[lengths.length + 1];
      for (int i = 0; i < lengths.length; i++) {
        offsets[i + 1] = offsets[i] + (int) lengths[i];
      }
    }

    ByteBuffer partitions(int start, int end) {
      return ByteBuffer.wrap(data, offsets[start], offsets[end] - offsets[start]).slice();
    }

    void copyLengthsTo(long[] lengths) {
      Arrays.setAll(lengths, i -> offsets[i + 1] - offsets[i]);
    }

    long size() {
      return data.length + (long) offsets.length * Integer.BYTES;
    }
  }

  final Map<MapId, MapOutput> outputs = new ConcurrentHashMap<>();
  private final AtomicLong used = new AtomicLong();

  boolean tryReserve(long bytes) {
    if (used.addAndGet(bytes) <= BUDGET) {
      return true;
    }
    release(bytes);
    return false;
  }

  void release(long bytes) {
    used.addAndGet(-bytes);
  }
}
