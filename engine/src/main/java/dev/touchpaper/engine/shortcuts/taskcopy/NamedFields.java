package dev.touchpaper.engine.shortcuts.taskcopy;

import static java.util.Objects.requireNonNull;

import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The fields of one slot, for methods that write or read them by name. */
final class NamedFields {
  private final Slot slot;

  /**
   * For each primitive field, an array of its type with its one value; for the others, the value.
   */
  private final @Nullable Object[] values;

  NamedFields(Slot slot) {
    this.slot = slot;
    this.values = new Object[slot.fields.length];
    for (int i = 0; i < slot.widths.length; i++) {
      values[i] = java.lang.reflect.Array.newInstance(slot.types[i], 1);
    }
  }

  /** Writes the primitive values, and returns the others. */
  @Nullable Object[] writePrimitives(Buffer out) {
    for (int i = 0; i < slot.widths.length; i++) {
      out.putElements(requireNonNull(values[i]));
    }
    return Arrays.copyOfRange(values, slot.widths.length, values.length);
  }

  void read(Buffer in, GraphReader reader) throws Throwable {
    for (int i = 0; i < values.length; i++) {
      if (i < slot.widths.length) {
        in.getElements(requireNonNull(values[i]));
      } else {
        values[i] = reader.read();
      }
    }
  }

  private Object cell(String name) {
    return requireNonNull(values[slot.indexOf(name)]);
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
        values[slot.indexOf(name)] = value;
      }

      @Override
      @Deprecated
      public void write(ObjectOutput out) {
        throw new Unusual("PutField.write");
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
        return values[slot.indexOf(name)];
      }

      @Override
      public boolean defaulted(String name) {
        return false; // The class that wrote the fields is the one that reads them.
      }

      @Override
      public ObjectStreamClass getObjectStreamClass() {
        return ObjectStreamClass.lookup(slot.type);
      }
    };
  }
}
