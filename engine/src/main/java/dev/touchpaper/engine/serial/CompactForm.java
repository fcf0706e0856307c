package dev.touchpaper.engine.serial;

import dev.touchpaper.engine.support.ThreadStacks;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes and reads whole object graphs. */
public final class CompactForm {

  /** The most bytes that a graph can take. */
  public static final int LARGEST = 1 << 28;

  private CompactForm() {}

  /**
   * Returns null if the graph needs Java serialization, which then succeeds or fails as it would
   * have.
   *
   * @param loader the one that Java serialization would resolve class names with
   * @param limit the most bytes to write
   */
  public static @Nullable ByteBuffer write(Object root, ClassLoader loader, int limit) {
    return write(root, () -> new GraphWriter(loader, limit, false));
  }

  /**
   * All that could be sent of a graph to a task, as a value to compare by. Returns null if the
   * graph has an object of the user's own class, or needs Java serialization.
   */
  public static @Nullable ByteBuffer stateOf(Object root, ClassLoader loader, int limit) {
    return write(root, () -> new GraphWriter(loader, limit, true));
  }

  /**
   * Until C2 has compiled it, the writer needs more stack than fully compiled Java serialization.
   * Spark's threads are given that much, but the user's are not, and they serialize closures.
   */
  private static @Nullable ByteBuffer write(Object root, Supplier<GraphWriter> writers) {
    try {
      return writers.get().message(root);
    } catch (StackOverflowError e) {
      return CompletableFuture.supplyAsync(
              () -> writeOrDecline(root, writers.get()),
              work -> new Thread(null, work, "touchpaper-deep-copy", ThreadStacks.ROOMY).start())
          .join();
    } catch (Throwable e) {
      return null;
    }
  }

  private static @Nullable ByteBuffer writeOrDecline(Object root, GraphWriter writer) {
    try {
      return writer.message(root);
    } catch (Throwable e) {
      return null;
    }
  }

  /** Whether {@link #write} made these bytes, and not Java serialization. */
  public static boolean canRead(ByteBuffer message) {
    return message.hasRemaining() && message.get(message.position()) == Tag.MAGIC;
  }

  /** Throws what Java serialization would, checked exceptions included. */
  public static @Nullable Object read(ByteBuffer message) throws Throwable {
    return GraphReader.read(message);
  }
}
