package dev.touchpaper.core.cache;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Which of the cache's entries are in use. Each entry's name stands for one byte of a lock file. A
 * process that uses the entry shares the lock on that byte, one that deletes it needs the lock to
 * itself, and the system lets go for a process that ends, however it ends.
 *
 * <p>The file is never closed and never waited on: closing it, which an interrupt does to a channel
 * that waits, would drop every lock that the process has on it.
 */
final class Holds {
  /** Far longer than deleting a file takes, unless the process that does it has been suspended. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);

  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

  private final CacheFolder cache;
  private final Map<String, FileLock> held = new HashMap<>();
  private @Nullable FileChannel register;

  Holds(CacheFolder cache) {
    this.cache = cache;
  }

  synchronized void hold(String entry) {
    long start = System.nanoTime();
    try {
      while (!held.containsKey(entry) && System.nanoTime() - start < PATIENCE_NANOS) {
        FileLock lock = tryLock(entry, /* shared= */ true);
        if (lock == null) {
          LockSupport.parkNanos(PAUSE_NANOS);
        } else {
          held.put(entry, lock);
        }
      }
    } catch (IOException | OverlappingFileLockException | UnsupportedOperationException ignored) {
      // Nothing is deleted from a cache that cannot be locked, nor what this JVM holds already.
    }
  }

  synchronized void releaseAll() throws IOException {
    for (FileLock lock : held.values()) {
      lock.release();
    }
    held.clear();
  }

  /** Returns whether the file, which is part of the entry, is gone. */
  synchronized boolean deleteUnlessHeld(String entry, Path file) {
    try (FileLock lock = tryLock(entry, /* shared= */ false)) {
      if (lock != null) {
        Files.deleteIfExists(file);
      }
      return lock != null;
    } catch (IOException | OverlappingFileLockException heldHereOrNotKnown) {
      return false;
    }
  }

  /** Two entries that share a byte only keep each other for longer. */
  private @Nullable FileLock tryLock(String entry, boolean shared) throws IOException {
    if (register == null) {
      register = cache.openLock("in-use");
    }
    return register.tryLock(entry.hashCode() & Integer.MAX_VALUE, 1, shared);
  }
}
