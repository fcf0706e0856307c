package dev.touchpaper.engine.serial;

import static java.util.Objects.requireNonNull;

import java.io.DataOutputStream;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectOutputStream;
import org.jspecify.annotations.Nullable;

/** The stream that {@code writeObject} and {@code writeExternal} methods write to. */
final class CustomOutput extends ObjectOutputStream {
  private static final int NO_BLOCK = -1;

  private final GraphWriter writer;
  private final Buffer out;

  /** Encodes the rarer primitives as {@link DataOutput} says, for code that reads them as bytes. */
  private final DataOutputStream data = new DataOutputStream(this);

  /**
   * Kept until the method that is writing has returned, because Spark's would log it as an error.
   */
  private @Nullable Throwable failure;

  private int blockStart = NO_BLOCK;
  private @Nullable Object object;
  private @Nullable ClassLevel level;
  private @Nullable NamedFields named;

  CustomOutput(GraphWriter writer, Buffer out) throws IOException {
    this.writer = writer;
    this.out = out;
  }

  void writeExternal(Externalizable external) throws Throwable {
    external.writeExternal(this);
    finish();
  }

  private void finish() throws Throwable {
    if (failure != null) {
      throw failure;
    }
    putTag(Tag.END);
  }

  void writeLevel(Object owner, ClassLevel ownerLevel) throws Throwable {
    Object outerObject = object;
    ClassLevel outerLevel = level;
    NamedFields outerNamed = named;
    object = owner;
    level = ownerLevel;
    named = null;
    if (ownerLevel.writeObject == null) {
      defaultWriteObject();
    } else {
      ownerLevel.writeObject.invokeExact(owner, (Object) this);
    }
    finish();
    object = outerObject;
    level = outerLevel;
    named = outerNamed;
  }

  @Override
  protected void writeObjectOverride(@Nullable Object value) {
    endBlock();
    try {
      if (failure == null) {
        writer.write(value);
      }
    } catch (Throwable e) {
      failure = e;
    }
  }

  @Override
  public void defaultWriteObject() {
    if (failure == null && requireNonNull(level).fields.length > 0) {
      putTag(Tag.FIELDS);
      try {
        writer.writeFields(requireNonNull(object), level);
      } catch (Throwable e) {
        failure = e;
      }
    }
  }

  @Override
  public PutField putFields() {
    if (named == null) {
      named = new NamedFields(requireNonNull(level));
    }
    return named.forWriting();
  }

  @Override
  public void writeFields() {
    putTag(Tag.FIELDS);
    for (Object value : requireNonNull(named).writePrimitives(out)) {
      writeObjectOverride(value);
    }
  }

  private void putTag(byte tag) {
    endBlock();
    out.putByte(tag);
  }

  private void endBlock() {
    if (blockStart != NO_BLOCK) {
      out.putIntAt(blockStart - Integer.BYTES, out.position - blockStart);
      blockStart = NO_BLOCK;
    }
  }

  private int claimInBlock(int count) {
    if (blockStart == NO_BLOCK) {
      out.putByte(Tag.BLOCK);
      out.putInt(0);
      blockStart = out.position;
    }
    return out.claim(count);
  }

  private void writeBigEndian(long value, int width) {
    int start = claimInBlock(width);
    for (int i = 0; i < width; i++) {
      out.bytes[start + i] = (byte) (value >>> (Byte.SIZE * (width - 1 - i)));
    }
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    int start = claimInBlock(length);
    System.arraycopy(bytes, offset, out.bytes, start, length);
  }

  @Override
  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(int value) {
    writeBigEndian(value, 1);
  }

  @Override
  public void writeBoolean(boolean value) {
    write(value ? 1 : 0);
  }

  @Override
  public void writeByte(int value) {
    write(value);
  }

  @Override
  public void writeShort(int value) {
    writeBigEndian(value, Short.BYTES);
  }

  @Override
  public void writeChar(int value) {
    writeShort(value);
  }

  @Override
  public void writeInt(int value) {
    writeBigEndian(value, Integer.BYTES);
  }

  @Override
  public void writeLong(long value) {
    writeBigEndian(value, Long.BYTES);
  }

  @Override
  public void writeFloat(float value) {
    writeInt(Float.floatToIntBits(value));
  }

  @Override
  public void writeDouble(double value) {
    writeLong(Double.doubleToLongBits(value));
  }

  @Override
  public void writeBytes(String text) throws IOException {
    data.writeBytes(text);
  }

  @Override
  public void writeChars(String text) throws IOException {
    data.writeChars(text);
  }

  @Override
  public void writeUTF(String text) throws IOException {
    data.writeUTF(text);
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    throw new Unsupported("a stream closed from within");
  }

  @Override
  public void reset() {
    throw new Unsupported("a stream reset from within");
  }

  @Override
  public void writeUnshared(Object value) {
    throw new Unsupported("an unshared object");
  }
}
