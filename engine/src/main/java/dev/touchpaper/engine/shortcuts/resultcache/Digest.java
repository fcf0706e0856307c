package dev.touchpaper.engine.shortcuts.resultcache;

import dev.touchpaper.core.jvm.JdkInternals;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;

/** A SHA-256 digest of values that each carry their length, up to a limit on their total size. */
final class Digest {
  private static final int LARGEST_INPUT = 4 << 20;

  private final MessageDigest sha256 = JdkInternals.sha256();
  private final ByteBuffer pending = ByteBuffer.allocate(1024);
  private long size;

  /** Declines at once an input that is going to be too large. */
  void expect(long bytes) throws NotReusable {
    if (size + bytes > LARGEST_INPUT) {
      throw new NotReusable("a plan and inputs of over " + (LARGEST_INPUT >> 20) + " MB");
    }
  }

  /** Seven bits to a byte, since most numbers are small. */
  void add(long number) throws NotReusable {
    if (pending.remaining() < 2 * Long.BYTES) {
      flush();
    }
    for (; (number & ~0x7fL) != 0; number >>>= 7) {
      pending.put((byte) (number | 0x80));
    }
    pending.put((byte) number);
  }

  void add(String text) throws NotReusable {
    expect(text.length());
    add(text.length());
    for (int i = 0; i < text.length(); i++) {
      add(text.charAt(i));
    }
  }

  void add(byte[] bytes) throws NotReusable {
    expect(bytes.length);
    add(bytes.length);
    flush();
    sha256.update(bytes);
    size += bytes.length;
  }

  long size() {
    return size + pending.position();
  }

  String finish() throws NotReusable {
    flush();
    return HexFormat.of().formatHex(sha256.digest());
  }

  private void flush() throws NotReusable {
    expect(pending.position());
    size += pending.position();
    sha256.update(pending.array(), 0, pending.position());
    pending.clear();
  }
}
