package dev.touchpaper.engine.shortcuts.resultcache;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/** A result as it is stored: for each row its number of fields, its size and Spark's own bytes. */
final class Rows {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private @Nullable NotReusable obstacle;

  void add(Object row) {
    if (obstacle != null) {
      return;
    }
    if (!(row instanceof UnsafeRow unsafe)) {
      obstacle = new NotReusable("rows that are not in Spark's binary form");
    } else if (bytes.size() + (long) unsafe.getSizeInBytes() > Entry.LARGEST_RESULT) {
      obstacle = Entry.tooLarge();
    } else {
      ByteBuffer header = ByteBuffer.allocate(2 * Integer.BYTES);
      bytes.writeBytes(header.putInt(unsafe.numFields()).putInt(unsafe.getSizeInBytes()).array());
      bytes.writeBytes(unsafe.getBytes());
    }
  }

  byte[] toBytes() throws NotReusable {
    if (obstacle != null) {
      throw obstacle;
    }
    return bytes.toByteArray();
  }

  static List<InternalRow> read(byte[] stored) {
    List<InternalRow> rows = new ArrayList<>();
    for (ByteBuffer in = ByteBuffer.wrap(stored); in.hasRemaining(); ) {
      UnsafeRow row = new UnsafeRow(in.getInt());
      byte[] content = new byte[in.getInt()];
      in.get(content);
      row.pointTo(content, content.length);
      rows.add(row);
    }
    return rows;
  }
}
