package dev.touchpaper.core.files;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** Tells jars apart by content, whatever their paths and times. */
public final class JarChecksum {
  /** The end record of a zip file that has no comment, and where it gives the directory's size. */
  private static final int END_RECORD = 22;

  private static final int END_SIGNATURE = 0x06054b50;
  private static final int DIRECTORY_SIZE = 12;

  private JarChecksum() {}

  /**
   * Of the zip file's directory, which has a checksum of each class. The processor has instructions
   * for these two, which a cold JVM uses; SHA-256 would take it a third of a second.
   */
  public static String of(Path jar) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(jar.toFile(), "r")) {
      ByteBuffer end = ByteBuffer.allocate(END_RECORD).order(ByteOrder.LITTLE_ENDIAN);
      file.seek(file.length() - END_RECORD);
      file.readFully(end.array());
      long length =
          end.getInt(0) == END_SIGNATURE
              ? Math.min(file.length(), Integer.toUnsignedLong(end.getInt(DIRECTORY_SIZE)) + 1024)
              : file.length();
      file.seek(file.length() - length);
      List<Checksum> sums = List.of(new CRC32(), new CRC32C());
      byte[] chunk = new byte[1 << 16];
      for (int read = file.read(chunk); read > 0; read = file.read(chunk)) {
        for (Checksum sum : sums) {
          sum.update(chunk, 0, read);
        }
      }
      return file.length() + " " + sums.get(0).getValue() + " " + sums.get(1).getValue();
    }
  }
}
