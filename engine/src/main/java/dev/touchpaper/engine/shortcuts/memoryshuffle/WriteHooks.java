package dev.touchpaper.engine.shortcuts.memoryshuffle;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.hook.TargetField;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.TaskContext;
import org.apache.spark.shuffle.IndexShuffleBlockResolver;
import org.apache.spark.shuffle.api.ShufflePartitionWriter;
import org.apache.spark.storage.DiskBlockManager;
import org.apache.spark.storage.TempShuffleBlockId;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Gives Spark's shuffle writers {@link MemoryFile}s for their temporary files. */
public final class WriteHooks {
  private static final String BYPASS = "org.apache.spark.shuffle.sort.BypassMergeSortShuffleWriter";
  private static final String OBJECT_WRITER = "org.apache.spark.storage.DiskBlockObjectWriter";
  private static final String OUTPUT_WRITER =
      "org.apache.spark.shuffle.sort.io.LocalDiskShuffleMapOutputWriter";
  private static final AtomicLong FILES = new AtomicLong();

  private WriteHooks() {}

  /** The writer for up to 200 partitions makes a file for each, however few rows there are. */
  @Redirect(
      value = {
        BYPASS + "#write",
        "org.apache.spark.shuffle.sort.ShuffleExternalSorter#writeSortedFile"
      },
      call = "org.apache.spark.storage.DiskBlockManager#createTempShuffleBlock")
  public static Tuple2<TempShuffleBlockId, File> tempBlock(DiskBlockManager disk) {
    Store store = OutputHooks.store();
    if (store == null) {
      return disk.createTempShuffleBlock();
    }
    long number = FILES.incrementAndGet();
    return new Tuple2<>(
        new TempShuffleBlockId(new UUID(0, number)),
        new MemoryFile(disk.localDirs()[0], "temp_shuffle_" + number, store));
  }

  /** A large output gets a real file, so that Spark can join its parts inside the kernel. */
  @Redirect(
      value = OUTPUT_WRITER + "#getPartitionWriter",
      call = "org.apache.spark.shuffle.IndexShuffleBlockResolver#createTempFile")
  public static File tempOutput(IndexShuffleBlockResolver resolver, File output) {
    Store store = OutputHooks.store();
    if (store == null || !hasWrittenLittle()) {
      return resolver.createTempFile(output);
    }
    return new MemoryFile(
        requireNonNull(output.getParentFile()), "temp_shuffle_" + FILES.incrementAndGet(), store);
  }

  @Redirect(
      value = {OBJECT_WRITER + "#initialize", OUTPUT_WRITER + "#initStream"},
      call = "java.io.FileOutputStream#<init>(Ljava/io/File;Z)")
  public static FileOutputStream open(File file, boolean append) throws IOException {
    return append && file instanceof MemoryFile memory && memory.isInMemory()
        ? new MemoryFileOutput(memory)
        : new FileOutputStream(file, append);
  }

  /** The writer wants the channel only for {@link #position}. */
  @Always
  @Redirect(value = OBJECT_WRITER + "#initialize", call = "java.io.FileOutputStream#getChannel")
  public static @Nullable FileChannel channel(FileOutputStream out) {
    return out instanceof MemoryFileOutput ? null : out.getChannel();
  }

  @Always
  @Redirect(value = OBJECT_WRITER + "#*", call = "java.nio.channels.FileChannel#position()")
  public static long position(
      @Nullable FileChannel channel, @TargetField("fos") @Nullable FileOutputStream out)
      throws IOException {
    return out instanceof MemoryFileOutput memory
        ? memory.position()
        : requireNonNull(channel).position();
  }

  /** Offered no channel, Spark copies by stream. */
  @Redirect(
      value = BYPASS + "#writePartitionedData",
      call = "org.apache.spark.shuffle.api.ShufflePartitionWriter#openChannelWrapper")
  public static Optional<?> channelIfLarge(ShufflePartitionWriter writer) throws IOException {
    return hasWrittenLittle() ? Optional.empty() : writer.openChannelWrapper();
  }

  private static boolean hasWrittenLittle() {
    TaskContext task = TaskContext.get();
    return task != null
        && task.taskMetrics().shuffleWriteMetrics().bytesWritten() <= MemoryFile.LARGEST;
  }

  @Instead(BYPASS + "#writePartitionedDataWithStream")
  public static boolean copy(@Arg(0) File part, @Arg(1) ShufflePartitionWriter writer)
      throws IOException {
    if (!(part instanceof MemoryFile memory && memory.isInMemory())) {
      return false;
    }
    try (OutputStream out = writer.openStream()) {
      memory.copyTo(out);
    }
    return true;
  }
}
