package dev.touchpaper.core.cache;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A section of the cache folder whose entries are each under a {@link Seal}. */
public final class SealedFiles {
  private static final AtomicBoolean TRIMMED = new AtomicBoolean();

  private final String section;

  public SealedFiles(String section) {
    this.section = section;
  }

  /** Returns null if there is no such entry, or if it is damaged. */
  public byte @Nullable [] read(Seal seal) {
    Path file = fileFor(seal);
    byte[] stored;
    // Not NIO, which fails in a thread that has been interrupted.
    try (InputStream in = new FileInputStream(file.toFile())) {
      stored = in.readAllBytes();
    } catch (IOException notThere) {
      return null;
    }
    try {
      return seal.decrypt(stored);
    } catch (IOException e) {
      CacheFolder.ofThisJvm().discardDamaged(file);
      return null;
    }
  }

  public void write(Seal seal, byte[] content) {
    try {
      if (CacheFolder.ofThisJvm().write(fileFor(seal), seal.encrypt(content))
          && !TRIMMED.getAndSet(true)) {
        CacheFolder.ofThisJvm().trimInBackground();
      }
    } catch (IOException ignored) {
      // This JVM lacks the cipher, and nothing may be stored in clear.
    }
  }

  private Path fileFor(Seal seal) {
    return CacheFolder.ofThisJvm().resolve(section, seal.fileName());
  }
}
