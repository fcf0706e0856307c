package dev.touchpaper.core.cache;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;

/** The form of a record in the cache: its format's version, a checksum and its content. */
public final class CheckedFile {
  /** Whatever has another is as good as missing. */
  private static final String FORMAT = "1";

  private CheckedFile() {}

  /** What to store. */
  public static byte[] of(byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeUTF(FORMAT);
    out.writeLong(checksum(content, content.length));
    out.write(content);
    return bytes.toByteArray();
  }

  /** What to store, for {@link #entriesIn}. */
  public static byte[] of(Map<String, String> entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeInt(entries.size());
    for (Map.Entry<String, String> entry : entries.entrySet()) {
      out.writeUTF(entry.getKey());
      out.writeUTF(entry.getValue());
    }
    return of(bytes.toByteArray());
  }

  public static DataInputStream open(Path file) throws IOException {
    byte[] stored = Files.readAllBytes(file);
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(stored));
    if (!in.readUTF().equals(FORMAT) || in.readLong() != checksum(stored, in.available())) {
      throw new IOException("another format, or damaged");
    }
    return in;
  }

  /** Empty if the file is missing, damaged or of another format. */
  public static Map<String, String> entriesIn(Path file) {
    try (DataInputStream in = open(file)) {
      Map<String, String> entries = new TreeMap<>();
      for (int left = in.readInt(); left > 0; left--) {
        entries.put(in.readUTF(), in.readUTF());
      }
      return entries;
    } catch (IOException e) {
      return new TreeMap<>();
    }
  }

  private static long checksum(byte[] bytes, int tail) {
    CRC32 checksum = new CRC32();
    checksum.update(bytes, bytes.length - tail, tail);
    return checksum.getValue();
  }
}
