package dev.touchpaper.engine.shortcuts.memoryshuffle;

import dev.touchpaper.core.reflect.Rethrow;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/** Appends to a {@link MemoryFile}. Spark's writers insist on a {@link FileOutputStream}. */
final class MemoryFileOutput extends FileOutputStream {
  private final MemoryFile file;
  private @Nullable FileOutputStream disk;

  MemoryFileOutput(MemoryFile file) {
    super(new FileDescriptor());
    this.file = file;
    file.tryAppend(new byte[0], 0, 0);
  }

  long position() {
    return file.length();
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (!file.tryAppend(bytes, offset, length)) {
      disk().write(bytes, offset, length);
    }
  }

  @Override
  public void write(byte[] bytes) throws IOException {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value});
  }

  @Override
  public FileChannel getChannel() {
    try {
      return disk().getChannel();
    } catch (IOException e) {
      throw Rethrow.asIs(e);
    }
  }

  @Override
  public void close() throws IOException {
    if (disk != null) {
      disk.close();
    }
  }

  private FileOutputStream disk() throws IOException {
    if (disk == null) {
      disk = new FileOutputStream(file, true);
    }
    return disk;
  }
}
