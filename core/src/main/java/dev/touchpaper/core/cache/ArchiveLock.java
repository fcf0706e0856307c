package dev.touchpaper.core.cache;

import dev.touchpaper.core.status.Notices;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;

/**
 * The lock that tells whether a CDS archive is being built. Byte 1 is shared by every builder, and
 * by every JVM that is to start one. Byte 0 makes the builders take turns.
 */
public final class ArchiveLock implements Closeable {
  private final FileChannel file;

  private ArchiveLock(CacheFolder cache) throws IOException {
    file = cache.openLock("archive-builder");
  }

  /** Has {@link #awaitBuilders} wait until this is closed, or this process ends. */
  public static ArchiveLock joinQueue(CacheFolder cache) throws IOException {
    ArchiveLock lock = new ArchiveLock(cache);
    lock.file.lock(1, 1, true);
    return lock;
  }

  /** Returns when no other builder is at work. */
  public void awaitTurn() throws IOException {
    file.lock(0, 1, false);
  }

  /** Returns when no builder is at work on the cache, or in its queue. */
  public static void awaitBuilders(CacheFolder cache) {
    try (ArchiveLock lock = new ArchiveLock(cache)) {
      if (lock.file.tryLock(1, 1, false) == null) {
        Notices.print(
            "waiting for a class-data archive in "
                + cache.path()
                + ": it is being built, or will be when a project's first run ends");
        lock.file.lock(1, 1, false);
      }
    } catch (IOException ignored) {
      // No builder can work on a cache that cannot be locked.
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
