package dev.touchpaper.engine.shortcuts.resultcache;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** What a reader makes of a file's bytes, where that is less than all of them. */
final class FileContent {
  /** "PAR1" as a little-endian number. A file with an encrypted footer ends otherwise. */
  private static final int PARQUET_MAGIC = 0x31524150;

  /** "crc" and a zero. */
  private static final int CHECKSUMS_MAGIC = 0x63726300;

  private FileContent() {}

  /**
   * Parquet lists each column's encodings in the order of their identity hashes, so the same rows
   * give other bytes in another JVM. Its readers take that list as a set.
   */
  static byte[] withSortedEncodings(byte[] parquet) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(parquet).order(ByteOrder.LITTLE_ENDIAN);
    int end = parquet.length - 2 * Integer.BYTES;
    if (end < 0 || bytes.getInt(end + Integer.BYTES) != PARQUET_MAGIC) {
      return parquet;
    }
    int start = end - bytes.getInt(end);
    if (start < 0 || start > end) {
      return parquet;
    }
    FileMetaData footer =
        Util.readFileMetaData(new ByteArrayInputStream(parquet, start, end - start));
    for (RowGroup group : footer.getRow_groups()) {
      for (ColumnChunk column : group.getColumns()) {
        if (column.isSetMeta_data()) {
          Collections.sort(column.getMeta_data().getEncodings());
        }
      }
    }
    ByteArrayOutputStream sorted = new ByteArrayOutputStream();
    sorted.write(parquet, 0, start);
    Util.writeFileMetaData(footer, sorted);
    return sorted.toByteArray();
  }

  /**
   * Whether Hadoop would accept a file beside this {@code .crc} file. Its own check will not do,
   * since that moves a bad file away.
   */
  static boolean matches(byte[] content, byte[] checksums) {
    ByteBuffer sums = ByteBuffer.wrap(checksums);
    if (sums.remaining() < 2 * Integer.BYTES || sums.getInt() != CHECKSUMS_MAGIC) {
      return false;
    }
    int chunk = sums.getInt();
    for (long at = 0; at < content.length; at += chunk) {
      if (chunk <= 0 || sums.remaining() < Integer.BYTES) {
        return false;
      }
      CRC32 crc = new CRC32();
      crc.update(content, (int) at, (int) Math.min(chunk, content.length - at));
      if (sums.getInt() != (int) crc.getValue()) {
        return false;
      }
    }
    return !sums.hasRemaining();
  }
}
