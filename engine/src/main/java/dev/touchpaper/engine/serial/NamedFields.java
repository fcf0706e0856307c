package dev.touchpaper.engine.serial;

import static java.util.Objects.requireNonNull;

import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The fields of one level, for methods that write or read them by name. */
final class NamedFields {
  private final ClassLevel level;

  /**
   * For each primitive field, an array of its type with its one value; for the others, the value.
   */
  private final @Nullable Object[] values;

  NamedFields(ClassLevel level) {
    this.level = level;
    this.values = new Object[level.fields.length];
    for (int i = 0; i < level.widths.length; i++) {
      values[i] = java.lang.reflect.Array.newInstance(level.types[i], 1);
    }
  }

  /** Writes the primitive values, and returns the others. */
  @Nullable Object[] writePrimitives(Buffer out) {
    for (int i = 0; i < level.widths.length; i++) {
      out.putElements(requireNonNull(values[i]));
    }
    return Arrays.copyOfRange(values, level.widths.length, values.length);
  }

  void read(Buffer in, GraphReader reader) throws Throwable {
    for (int i = 0; i < values.length; i++) {
      if (i < level.widths.length) {
        in.getElements(requireNonNull(values[i]));
      } else {
        values[i] = reader.read();
      }
    }
  }

  private Object cell(String name) {
    return requireNonNull(values[level.indexOf(name)]);
  }

  ObjectOutputStream.PutField forWriting() {
    return new ObjectOutputStream.PutField() {
      @Override
      public void put(String name, boolean value) {
        ((boolean[]) cell(name))[0] = value;
      }

      @Override
      public void put(String name, byte value) {
        ((byte[]) cell(name))[0] = value;
      }

      @Override
      public void put(String name, char value) {
        ((char[]) cell(name))[0] = value;
      }

      @Override
      public void put(String name, short value) {
        ((short[]) cell(name))[0] = value;
      }

      @Override
      public void put(String name, int value) {
        ((int[]) cell(name))[0] = value;
      }

      @Override
      public void put(String name, long value) {
        ((long[]) cell(name))[0] = value;
      }

      @Override
      public void put(String name, float value) {
        ((float[]) cell(name))[0] = value;
      }

      @Override
      public void put(String name, double value) {
        ((double[]) cell(name))[0] = value;
      }

      @Override
      public void put(String name, @Nullable Object value) {
        values[level.indexOf(name)] = value;
      }

      @Override
      @Deprecated
      public void write(ObjectOutput out) {
        throw new Unsupported("PutField.write");
      }
    };
  }

  ObjectInputStream.GetField forReading() {
    return new ObjectInputStream.GetField() {
      @Override
      public boolean get(String name, boolean absent) {
        return ((boolean[]) cell(name))[0];
      }

      @Override
      public byte get(String name, byte absent) {
        return ((byte[]) cell(name))[0];
      }

      @Override
      public char get(String name, char absent) {
        return ((char[]) cell(name))[0];
      }

      @Override
      public short get(String name, short absent) {
        return ((short[]) cell(name))[0];
      }

      @Override
      public int get(String name, int absent) {
        return ((int[]) cell(name))[0];
      }

      @Override
      public long get(String name, long absent) {
        return ((long[]) cell(name))[0];
      }

      @Override
      public float get(String name, float absent) {
        return ((float[]) cell(name))[0];
      }

      @Override
      public double get(String name, double absent) {
        return ((double[]) cell(name))[0];
      }

      @Override
      public @Nullable Object get(String name, @Nullable Object absent) {
        return values[level.indexOf(name)];
      }

      @Override
      public boolean defaulted(String name) {
        return false; // The class that wrote the fields is the one that reads them.
      }

      @Override
      public ObjectStreamClass getObjectStreamClass() {
        return ObjectStreamClass.lookup(level.type);
      }
    };
  }
}
