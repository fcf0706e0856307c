package dev.touchpaper.engine.shortcuts.memoryshuffle;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.TargetField;
import dev.touchpaper.engine.support.SelfCheck;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.apache.spark.network.buffer.ManagedBuffer;
import org.apache.spark.network.buffer.NioManagedBuffer;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.ShuffleBlockBatchId;
import org.apache.spark.storage.ShuffleBlockId;
import org.jspecify.annotations.Nullable;

/** Keeps, serves and drops finished map outputs, in place of data and index files. */
public final class OutputHooks {
  private static final String RESOLVER = "org.apache.spark.shuffle.IndexShuffleBlockResolver";

  /** With any of these, something other than Spark's own reader may want the files. */
  private static final List<String> NEEDS_FILES =
      List.of(
          "spark.shuffle.sync",
          "spark.shuffle.service.enabled",
          "spark.shuffle.push.enabled",
          "spark.shuffle.manager",
          "spark.shuffle.sort.io.plugin.class",
          "spark.storage.decommission.enabled");

  private static volatile @Nullable Store store;

  private OutputHooks() {}

  static @Nullable Store store() {
    return store;
  }

  @After("org.apache.spark.executor.Executor#<init>")
  public static void executorStarted(@Arg(2) SparkEnv env) {
    store = NEEDS_FILES.stream().anyMatch(env.conf()::contains) ? null : new Store();
  }

  @Before("org.apache.spark.SparkEnv#stop")
  public static void stopped() {
    store = null;
  }

  @Instead(RESOLVER + "#writeMetadataFileAndCommit")
  public static boolean commit(
      @Arg(0) int shuffleId,
      @Arg(1) long mapId,
      @Arg(2) long[] lengths,
      @Arg(4) @Nullable File data) {
    Store current = store;
    if (current == null) {
      return false;
    }
    Store.MapId id = new Store.MapId(shuffleId, mapId);
    Store.MapOutput earlier = current.outputs.get(id);
    if (earlier == null) {
      if (data != null && !(data instanceof MemoryFile memory && memory.isInMemory())) {
        return false;
      }
      if (!current.tryReserve(
          (data == null ? 0 : data.length()) + (lengths.length + 1L) * Integer.BYTES)) {
        return false;
      }
      Store.MapOutput output = new Store.MapOutput(contentOf((MemoryFile) data), lengths);
      earlier = current.outputs.putIfAbsent(id, output);
      if (earlier == null) {
        Shortcut.MEMORY_SHUFFLE.ran();
        return !SelfCheck.ON; // The self-check has Spark write its files too.
      }
      current.release(output.size());
    }
    if (SelfCheck.ON) {
      return false;
    }
    // As on disk, the first attempt to finish stands, and a later one takes on its lengths.
    earlier.copyLengthsTo(lengths);
    if (data != null) {
      data.delete();
    }
    return true;
  }

  private static byte[] contentOf(@Nullable MemoryFile data) {
    if (data == null) {
      return new byte[0];
    }
    return SelfCheck.ON ? data.copy() : data.take();
  }

  /** The sorting writer's single file is the output as it stands, and would be renamed. */
  @Instead(
      "org.apache.spark.shuffle.sort.io.LocalDiskSingleSpillMapOutputWriter#transferMapSpillFile")
  public static boolean commitSpill(
      @TargetField("shuffleId") int shuffleId,
      @TargetField("mapId") long mapId,
      @Arg(0) File spill,
      @Arg(1) long[] lengths) {
    return commit(shuffleId, mapId, lengths, spill);
  }

  @Instead(RESOLVER + "#getBlockData")
  public static @Nullable ManagedBuffer read(@Arg(0) BlockId block) {
    return SelfCheck.ON ? null : inMemory(block);
  }

  @After(RESOLVER + "#getBlockData")
  public static ManagedBuffer checkRead(ManagedBuffer onDisk, @Arg(0) BlockId block)
      throws IOException {
    ManagedBuffer inMemory = SelfCheck.ON ? inMemory(block) : null;
    if (inMemory != null) {
      SelfCheck.compare(
          Shortcut.MEMORY_SHUFFLE, block.name(), onDisk.nioByteBuffer(), inMemory.nioByteBuffer());
    }
    return onDisk;
  }

  private static @Nullable ManagedBuffer inMemory(BlockId block) {
    if (block instanceof ShuffleBlockId one) {
      return read(one.shuffleId(), one.mapId(), one.reduceId(), one.reduceId() + 1);
    }
    if (block instanceof ShuffleBlockBatchId batch) {
      return read(batch.shuffleId(), batch.mapId(), batch.startReduceId(), batch.endReduceId());
    }
    return null;
  }

  private static @Nullable ManagedBuffer read(int shuffleId, long mapId, int start, int end) {
    Store current = store;
    Store.MapOutput output =
        current == null ? null : current.outputs.get(new Store.MapId(shuffleId, mapId));
    return output == null ? null : new NioManagedBuffer(output.partitions(start, end));
  }

  @Instead(RESOLVER + "#removeDataByMap")
  public static boolean remove(@Arg(0) int shuffleId, @Arg(1) long mapId) {
    Store current = store;
    Store.MapOutput output =
        current == null ? null : current.outputs.remove(new Store.MapId(shuffleId, mapId));
    if (current == null || output == null) {
      return false;
    }
    current.release(output.size());
    return !SelfCheck.ON;
  }
}
