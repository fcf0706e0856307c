package dev.touchpaper.engine.serial;

import static dev.touchpaper.core.jvm.JdkInternals.UNSAFE;

import dev.touchpaper.core.jvm.JdkInternals;
import java.util.Arrays;

/**
 * Writes and reads strings as the bytes that they already are. Generated code makes for long ones.
 */
final class Strings {
  private static final long VALUE = JdkInternals.offsetOf(String.class, "value");
  private static final long CODER = JdkInternals.offsetOf(String.class, "coder");
  private static final long HASH = JdkInternals.offsetOf(String.class, "hash");

  private Strings() {}

  static void write(String text, Buffer out) {
    byte[] value = (byte[]) UNSAFE.getObject(text, VALUE);
    out.putByte(UNSAFE.getByte(text, CODER));
    out.putInt(UNSAFE.getInt(text, HASH));
    out.putInt(value.length);
    int start = out.claim(value.length);
    System.arraycopy(value, 0, out.bytes, start, value.length);
  }

  @SuppressWarnings("StringCharset") // A new instance is wanted, to be filled in.
  static String read(Buffer in) {
    String text = new String();
    UNSAFE.putByte(text, CODER, in.getByte());
    UNSAFE.putInt(text, HASH, in.getInt());
    int start = in.skip(in.getInt());
    UNSAFE.putObject(text, VALUE, Arrays.copyOfRange(in.bytes, start, in.position));
    return text.isEmpty() ? "" : text; // As Java serialization does.
  }
}
