package dev.touchpaper.daemon.worker;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;

/** Reads back what the JVM prints, natively or not, from the file that it goes to. */
public final class Output implements Closeable {
  private static final int LONGEST = 1 << 20;

  private final RandomAccessFile file;

  /** Empties the file. The JVM appends to it, so goes on from the start. */
  public Output(Path path) throws IOException {
    file = new RandomAccessFile(path.toFile(), "rw");
    file.setLength(0);
  }

  /** What has been printed since the last call, or the end of it. */
  public synchronized String take() {
    try {
      long end = file.length();
      long skipped = Math.max(0, end - file.getFilePointer() - LONGEST);
      file.seek(file.getFilePointer() + skipped);
      byte[] bytes = new byte[(int) (end - file.getFilePointer())];
      file.readFully(bytes);
      return (skipped > 0 ? "[" + skipped + " bytes left out]\n" : "")
          + new String(bytes, Charset.defaultCharset());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
