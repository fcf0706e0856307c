package dev.touchpaper.engine.support;

import dev.touchpaper.engine.cache.CacheFolder;
import dev.touchpaper.engine.cache.Key;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether other Spark JVMs work in this one's directory, whatever started them. Each
 * locks the byte at its process id in a file for that directory; the system unlocks it at exit.
 */
public final class Siblings {
  /** Set in a worker, which is told its folder; if it is empty, it keeps Spark's defaults. */
  public static final String PRIVATE_FOLDER_PROPERTY = "dev.touchpaper.worker.folder";

  private static @Nullable FileChannel register;

  private Siblings() {}

  /** To be called as early as possible, so that workers which start together see each other. */
  public static synchronized void announce() {
    if (register == null && System.getProperty(PRIVATE_FOLDER_PROPERTY) == null) {
      try {
        register =
            CacheFolder.get().openLock(new Key().add(Path.of("").toAbsolutePath()).toString());
        register.lock(ProcessHandle.current().pid(), 1, true);
      } catch (IOException | OverlappingFileLockException ignored) {
        // There is no cache to meet in, or another copy of the engine in this JVM has announced it.
      }
    }
  }

  /** A JVM's ancestors do not count: a test that starts a JVM may mean to share folders with it. */
  public static synchronized boolean exist() {
    announce();
    if (System.getenv("PYTEST_XDIST_WORKER") != null) {
      return true; // Its JVM starts with the first test that needs one, so maybe well ahead.
    }
    SortedSet<Long> family = new TreeSet<>(List.of(Long.MAX_VALUE - 1));
    for (ProcessHandle each = ProcessHandle.current();
        each != null;
        each = each.parent().orElse(null)) {
      family.add(each.pid());
    }
    long from = 0;
    for (long member : family) {
      if (member > from && isLocked(from, member - from)) {
        return true;
      }
      from = member + 1;
    }
    return false;
  }

  private static boolean isLocked(long position, long size) {
    if (register == null) {
      return false;
    }
    try (FileLock probe = register.tryLock(position, size, false)) {
      return probe == null;
    } catch (IOException e) {
      return false;
    }
  }
}
