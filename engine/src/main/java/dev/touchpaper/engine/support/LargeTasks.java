package dev.touchpaper.engine.support;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/**
 * The totals of a run's large Spark tasks. They pass through a file, because Spark and the hook
 * that sees its tasks may be in another class loader than the code that reads them.
 */
public record LargeTasks(Duration cpuTime, long rows) {
  private static final long LONG_TASK_NANOS = 100_000_000;
  private static final long MANY_ROWS = 100_000;
  private static final int ENTRY_BYTES = 2 * Long.BYTES;

  /** Notes a finished task if it was large, and this JVM has been restarted. */
  public static void note(long cpuNanos, long rows) {
    if ((cpuNanos > LONG_TASK_NANOS || rows > MANY_ROWS)
        && Handover.LARGE_TASKS.value().isPresent()) {
      try (OutputStream notes = new FileOutputStream(Handover.LARGE_TASKS.value().get(), true)) {
        notes.write(ByteBuffer.allocate(ENTRY_BYTES).putLong(cpuNanos).putLong(rows).array());
      } catch (IOException ignored) {
        // The JVM is ending, and the folder is gone.
      }
    }
  }

  /** Adds up the tasks that have been noted since the last call. */
  public static LargeTasks drain(Path notes) throws IOException {
    long nanos = 0;
    long rows = 0;
    for (ByteBuffer each = ByteBuffer.wrap(Files.readAllBytes(notes));
        each.remaining() >= ENTRY_BYTES; ) {
      nanos += each.getLong();
      rows += each.getLong();
    }
    Files.write(notes, new byte[0]);
    return new LargeTasks(Duration.ofNanos(nanos), rows);
  }
}
