package dev.touchpaper.engine.serial;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.core.reflect.Rethrow;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.StreamCorruptedException;
import org.jspecify.annotations.Nullable;

/** The stream that {@code readObject} and {@code readExternal} methods read from. */
final class CustomInput extends ObjectInputStream {
  private final GraphReader reader;
  private final Buffer in;
  private int leftInBlock;
  private @Nullable Object object;
  private @Nullable ClassLevel level;

  CustomInput(GraphReader reader, Buffer in) throws IOException {
    this.reader = reader;
    this.in = in;
  }

  void readExternal(Externalizable external) throws Throwable {
    external.readExternal(this);
    skipRest();
  }

  void readLevel(Object owner, ClassLevel ownerLevel) throws Throwable {
    Object outerObject = object;
    ClassLevel outerLevel = level;
    object = owner;
    level = ownerLevel;
    if (ownerLevel.readObject == null) {
      defaultReadObject();
    } else {
      ownerLevel.readObject.invokeExact(owner, (Object) this);
    }
    skipRest();
    object = outerObject;
    level = outerLevel;
  }

  /** A reading method may leave some of what was written. */
  private void skipRest() throws Throwable {
    while (true) {
      if (available() > 0) {
        skipBytes(leftInBlock);
      } else if (takeTag(Tag.END)) {
        return;
      } else if (in.bytes[in.position] == Tag.FIELDS) {
        readFields();
      } else {
        reader.read();
      }
    }
  }

  private boolean takeTag(byte tag) {
    boolean next = leftInBlock == 0 && in.bytes[in.position] == tag;
    if (next) {
      in.skip(1);
    }
    return next;
  }

  @Override
  protected @Nullable Object readObjectOverride() throws StreamCorruptedException {
    if (available() > 0 || in.bytes[in.position] == Tag.END) {
      throw new StreamCorruptedException("no object is next");
    }
    try {
      return reader.read();
    } catch (Throwable e) {
      throw Rethrow.asIs(e);
    }
  }

  @Override
  public void defaultReadObject() {
    if (takeTag(Tag.FIELDS)) {
      try {
        reader.readFields(requireNonNull(object), requireNonNull(level));
      } catch (Throwable e) {
        throw Rethrow.asIs(e);
      }
    }
  }

  @Override
  public GetField readFields() {
    NamedFields named = new NamedFields(requireNonNull(level));
    if (takeTag(Tag.FIELDS)) {
      try {
        named.read(in, reader);
      } catch (Throwable e) {
        throw Rethrow.asIs(e);
      }
    }
    return named.forReading();
  }

  @Override
  public int available() {
    while (takeTag(Tag.BLOCK)) {
      leftInBlock = in.getInt();
    }
    return leftInBlock;
  }

  @Override
  public int skipBytes(int count) {
    int skipped = Math.min(count, available());
    in.skip(skipped);
    leftInBlock -= skipped;
    return skipped;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) {
    if (length > 0 && available() == 0) {
      return -1;
    }
    int count = skipBytes(length);
    System.arraycopy(in.bytes, in.position - count, bytes, offset, count);
    return count;
  }

  @Override
  public int read() {
    return skipBytes(1) == 0 ? -1 : in.bytes[in.position - 1] & 0xFF;
  }

  @Override
  public void readFully(byte[] bytes, int offset, int length) throws EOFException {
    if (read(bytes, offset, length) < length) {
      throw new EOFException();
    }
  }

  @Override
  public void readFully(byte[] bytes) throws EOFException {
    readFully(bytes, 0, bytes.length);
  }

  private long readBigEndian(int width) throws EOFException {
    if (skipBytes(width) < width) {
      throw new EOFException();
    }
    long value = 0;
    for (int i = in.position - width; i < in.position; i++) {
      value = (value << Byte.SIZE) | (in.bytes[i] & 0xFF);
    }
    return value;
  }

  @Override
  public boolean readBoolean() throws EOFException {
    return readByte() != 0;
  }

  @Override
  public byte readByte() throws EOFException {
    return (byte) readUnsignedByte();
  }

  @Override
  public int readUnsignedByte() throws EOFException {
    return (int) readBigEndian(1);
  }

  @Override
  public short readShort() throws EOFException {
    return (short) readUnsignedShort();
  }

  @Override
  public int readUnsignedShort() throws EOFException {
    return (int) readBigEndian(Short.BYTES);
  }

  @Override
  public char readChar() throws EOFException {
    return (char) readUnsignedShort();
  }

  @Override
  public int readInt() throws EOFException {
    return (int) readBigEndian(Integer.BYTES);
  }

  @Override
  public long readLong() throws EOFException {
    return readBigEndian(Long.BYTES);
  }

  @Override
  public float readFloat() throws EOFException {
    return Float.intBitsToFloat(readInt());
  }

  @Override
  public double readDouble() throws EOFException {
    return Double.longBitsToDouble(readLong());
  }

  @Override
  public String readUTF() throws IOException {
    return DataInputStream.readUTF(this);
  }

  @Override
  public void close() {}
}
