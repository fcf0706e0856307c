package dev.touchpaper.engine.shortcuts.hadoopconf;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.support.LruCache;
import dev.touchpaper.engine.support.SelfCheck;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/** Compresses each setting's list of sources once: there are only a handful of different lists. */
public final class WritableHooks {
  private static final String WRITE = "org.apache.hadoop.conf.Configuration#write(";
  private static final LruCache<List<String>, byte[]> COMPRESSED = new LruCache<>(256);
  private static final LruCache<ByteBuffer, String> EXPANDED = new LruCache<>(256);

  private WritableHooks() {}

  @Redirect(value = WRITE, call = "org.apache.hadoop.io.WritableUtils#writeCompressedStringArray")
  public static void writeSources(DataOutput out, String @Nullable [] sources) throws IOException {
    if (sources == null) {
      WritableUtils.writeCompressedStringArray(out, null);
      return;
    }
    byte[] compressed = COMPRESSED.get(Arrays.asList(sources));
    if (compressed == null) {
      compressed = compress(sources);
      COMPRESSED.put(Arrays.asList(sources.clone()), compressed);
    } else if (SelfCheck.ON) {
      SelfCheck.compare(Shortcut.HADOOP_CONF, "a list of sources", compress(sources), compressed);
    }
    out.write(compressed);
  }

  private static byte[] compress(String[] sources) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    WritableUtils.writeCompressedStringArray(new DataOutputStream(bytes), sources);
    return bytes.toByteArray();
  }

  @Redirect(
      value = "org.apache.hadoop.io.WritableUtils#readCompressedStringArray",
      call = "org.apache.hadoop.io.WritableUtils#readCompressedString")
  public static @Nullable String readSource(DataInput in) throws IOException {
    int length = in.readInt();
    if (length == -1) {
      return null;
    }
    byte[] compressed = ByteBuffer.allocate(Integer.BYTES + length).putInt(length).array();
    in.readFully(compressed, Integer.BYTES, length);
    String source = EXPANDED.get(ByteBuffer.wrap(compressed));
    if (source == null) {
      source = expand(compressed);
      EXPANDED.put(ByteBuffer.wrap(compressed), source);
    } else if (SelfCheck.ON) {
      SelfCheck.compare(Shortcut.HADOOP_CONF, "a source", expand(compressed), source);
    }
    return source;
  }

  private static String expand(byte[] compressed) throws IOException {
    return WritableUtils.readCompressedString(
        new DataInputStream(new ByteArrayInputStream(compressed)));
  }

  /** Hadoop's way goes through a {@code CharsetEncoder} and three buffers for each string. */
  @Redirect(
      value = WRITE,
      call = "org.apache.hadoop.io.Text#writeString(Ljava/io/DataOutput;Ljava/lang/String;)")
  public static int writeString(DataOutput out, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    WritableUtils.writeVInt(out, bytes.length);
    out.write(bytes);
    return bytes.length;
  }

  @Redirect(
      value = "org.apache.hadoop.conf.Configuration#readFields",
      call = "org.apache.hadoop.io.Text#readString(Ljava/io/DataInput;)")
  public static String readString(DataInput in) throws IOException {
    byte[] bytes = new byte[WritableUtils.readVInt(in)];
    in.readFully(bytes);
    return new String(bytes, UTF_8);
  }
}
