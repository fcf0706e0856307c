package dev.touchpaper.engine.serial;

import static dev.touchpaper.core.jvm.JdkInternals.UNSAFE;

import java.util.Arrays;
import java.util.Objects;
import sun.misc.Unsafe;

/** Bytes with a position. Values are in this machine's byte order, as they are in an object. */
final class Buffer {
  private static final long BYTES = Unsafe.ARRAY_BYTE_BASE_OFFSET;

  byte[] bytes;
  int position;

  /** The array is replaced when writing outgrows it. */
  Buffer(byte[] bytes, int position) {
    this.bytes = bytes;
    this.position = position;
  }

  static int widthOf(Class<?> primitive) {
    return UNSAFE.arrayIndexScale(primitive.arrayType());
  }

  /** Makes room for this many bytes, steps over them, and returns where they start. */
  int claim(long count) {
    int start = position;
    if (count > bytes.length - start) {
      if (count > CompactForm.LARGEST - start) {
        throw new Unsupported("a very large graph");
      }
      bytes = Arrays.copyOf(bytes, (int) Math.max(2L * bytes.length, start + count));
    }
    position = start + (int) count;
    return start;
  }

  void putByte(int value) {
    int start = claim(1);
    bytes[start] = (byte) value;
  }

  byte getByte() {
    return bytes[position++];
  }

  void putInt(int value) {
    putIntAt(claim(Integer.BYTES), value);
  }

  void putIntAt(int start, int value) {
    UNSAFE.putInt(bytes, BYTES + start, value);
  }

  int getInt() {
    return UNSAFE.getInt(bytes, BYTES + skip(Integer.BYTES));
  }

  /** Steps over this many bytes, and returns where they start. */
  int skip(int count) {
    int start = Objects.checkFromIndexSize(position, count, bytes.length);
    position += count;
    return start;
  }

  /** Copies an object's primitive fields, of one level, to the position. */
  void putPrimitives(Object from, ClassLevel level) {
    long at = BYTES + claim(level.primitiveBytes);
    for (int i = 0; i < level.widths.length; at += level.widths[i++]) {
      move(level.widths[i], from, level.offsets[i], bytes, at);
      canonicalizeNan(level.types[i], at);
    }
  }

  /** Copies the primitive fields that were {@link #skip}ped at {@code start} into an object. */
  void getPrimitives(int start, Object to, ClassLevel level) {
    long at = BYTES + start;
    for (int i = 0; i < level.widths.length; at += level.widths[i++]) {
      if (level.offsets[i] != ClassLevel.UNBOUND) {
        move(level.widths[i], bytes, at, to, level.offsets[i]);
      }
    }
  }

  /** Copies the elements of an array of primitives to the position. */
  void putElements(Object array) {
    long size = sizeOf(array);
    long at = BYTES + claim(size);
    UNSAFE.copyMemory(array, UNSAFE.arrayBaseOffset(array.getClass()), bytes, at, size);
    Class<?> type = array.getClass().getComponentType();
    if (type == double.class || type == float.class) {
      for (long end = at + size, width = widthOf(type); at < end; at += width) {
        canonicalizeNan(type, at);
      }
    }
  }

  /** Java serialization writes every NaN with the same bits. */
  private void canonicalizeNan(Class<?> type, long at) {
    if (type == double.class) {
      UNSAFE.putLong(bytes, at, Double.doubleToLongBits(UNSAFE.getDouble(bytes, at)));
    } else if (type == float.class) {
      UNSAFE.putInt(bytes, at, Float.floatToIntBits(UNSAFE.getFloat(bytes, at)));
    }
  }

  /** Fills an array of primitives from the position. */
  void getElements(Object array) {
    int size = (int) sizeOf(array);
    UNSAFE.copyMemory(
        bytes, BYTES + skip(size), array, UNSAFE.arrayBaseOffset(array.getClass()), size);
  }

  private static long sizeOf(Object array) {
    return (long) java.lang.reflect.Array.getLength(array)
        * UNSAFE.arrayIndexScale(array.getClass());
  }

  private static void move(int width, Object from, long fromOffset, Object to, long toOffset) {
    switch (width) {
      case 1 -> UNSAFE.putByte(to, toOffset, UNSAFE.getByte(from, fromOffset));
      case 2 -> UNSAFE.putShort(to, toOffset, UNSAFE.getShort(from, fromOffset));
      case 4 -> UNSAFE.putInt(to, toOffset, UNSAFE.getInt(from, fromOffset));
      default -> UNSAFE.putLong(to, toOffset, UNSAFE.getLong(from, fromOffset));
    }
  }
}
