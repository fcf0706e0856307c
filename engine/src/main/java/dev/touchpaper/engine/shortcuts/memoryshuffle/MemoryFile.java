package dev.touchpaper.engine.shortcuts.memoryshuffle;

import dev.touchpaper.core.reflect.Rethrow;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * A temporary file whose content is in memory until it grows large or somebody asks for its path.
 * Every way to open a file asks, so code that does not know this class finds an ordinary file.
 */
@SuppressWarnings("serial") // It never leaves the task that made it.
final class MemoryFile extends File {
  static final int LARGEST = 1 << 20;

  private static final byte[] EMPTY = {};

  private final Store store;
  private byte[] content = EMPTY;
  private int size;
  private boolean created;
  private boolean onDisk;

  MemoryFile(File folder, String name, Store store) {
    super(folder, name);
    this.store = store;
  }

  boolean isInMemory() {
    return !onDisk;
  }

  /** Returns false, having added nothing, if the bytes must go to the disk. */
  boolean tryAppend(byte[] bytes, int offset, int length) {
    if (onDisk || length > LARGEST - size) {
      return false;
    }
    if (length > content.length - size) {
      int capacity = Math.max(size + length, Math.min(2 * content.length, LARGEST));
      if (!store.tryReserve(capacity - content.length)) {
        return false;
      }
      content = Arrays.copyOf(content, capacity);
    }
    System.arraycopy(bytes, offset, content, size, length);
    size += length;
    created = true;
    return true;
  }

  /** Empties the file, and returns what was in it. */
  byte[] take() {
    byte[] taken = size == content.length ? content : Arrays.copyOf(content, size);
    store.release(content.length);
    content = EMPTY;
    size = 0;
    created = false;
    return taken;
  }

  byte[] copy() {
    return Arrays.copyOf(content, size);
  }

  void copyTo(OutputStream out) throws IOException {
    out.write(content, 0, size);
  }

  private void moveToDisk() {
    if (!onDisk) {
      onDisk = true;
      if (created) {
        try (OutputStream out = new FileOutputStream(super.getPath())) {
          out.write(take());
        } catch (IOException e) {
          throw Rethrow.asIs(e);
        }
      }
    }
  }

  @Override
  public String getPath() {
    moveToDisk();
    return super.getPath();
  }

  @Override
  public Path toPath() {
    moveToDisk();
    return super.toPath();
  }

  @Override
  public boolean renameTo(File destination) {
    moveToDisk();
    return super.renameTo(destination);
  }

  @Override
  public boolean exists() {
    return onDisk ? super.exists() : created;
  }

  @Override
  public boolean isFile() {
    return onDisk ? super.isFile() : created;
  }

  @Override
  public long length() {
    return onDisk ? super.length() : size;
  }

  @Override
  public boolean delete() {
    if (onDisk) {
      return super.delete();
    }
    boolean existed = created;
    take();
    return existed;
  }
}
