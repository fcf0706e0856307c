package dev.touchpaper.engine.serial;

import static dev.touchpaper.core.jvm.JdkInternals.UNSAFE;

import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectStreamException;
import java.io.StreamCorruptedException;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds an object graph from the compact form. */
final class GraphReader {
  private final Buffer in;
  private @Nullable Object[] seen = new Object[128];
  private int count;

  /** Values that are read but not yet stored: Java sets an object's fields only once it has all. */
  private @Nullable Object[] pending = new Object[64];

  private int pendingCount;
  private @Nullable CustomInput custom;

  private GraphReader(Buffer in) {
    this.in = in;
  }

  static @Nullable Object read(ByteBuffer message) throws Throwable {
    if (!message.hasArray()) {
      return read(ByteBuffer.allocate(message.remaining()).put(message).flip());
    }
    @SuppressWarnings("ByteBufferBackingArray")
    byte[] bytes = message.array();
    return new GraphReader(new Buffer(bytes, message.arrayOffset() + message.position() + 1))
        .read();
  }

  @Nullable Object read() throws Throwable {
    return switch (in.getByte()) {
      case Tag.NULL -> null;
      case Tag.SEEN -> seen[in.getInt()];
      case Tag.CLASS -> Shape.withId(in.getInt()).type;
      case Tag.OBJECT -> readNew(Shape.withId(in.getInt()));
      default -> throw new StreamCorruptedException("no object at " + (in.position - 1));
    };
  }

  private @Nullable Object readNew(Shape shape) throws Throwable {
    int number = count++;
    if (number == seen.length) {
      seen = Arrays.copyOf(seen, number * 4);
    }
    Object object =
        switch (shape.kind) {
          case STRING -> Strings.read(in);
          case ENUM -> shape.constants[in.getInt()];
          case MODULE -> shape.constants[0];
          case PRIMITIVE_ARRAY, OBJECT_ARRAY -> readArray(shape, number);
          case LIST -> readList();
          case LAMBDA -> shape.newInstance(readAll(new Object[shape.captured.length]));
          case EXTERNALIZABLE, FIELDS -> readInstance(shape, number);
          case UNSUPPORTED -> throw new StreamCorruptedException(shape.type.getName());
        };
    if (shape.readResolve != null) {
      object = resolve(shape.readResolve, object);
    }
    seen[number] = object;
    return object;
  }

  private Object readArray(Shape shape, int number) throws Throwable {
    Object array = java.lang.reflect.Array.newInstance(shape.type.getComponentType(), in.getInt());
    seen[number] = array;
    if (array instanceof Object[] elements) {
      return readAll(elements);
    }
    in.getElements(array);
    return array;
  }

  private @Nullable Object[] readAll(@Nullable Object[] elements) throws Throwable {
    for (int i = 0; i < elements.length; i++) {
      elements[i] = read();
    }
    return elements;
  }

  private Object readList() throws Throwable {
    int first = pendingCount;
    while (in.bytes[in.position] != Tag.END) {
      readPending();
    }
    in.skip(1);
    Object list = ScalaLists.empty();
    while (pendingCount > first) {
      list = ScalaLists.prepend(pending[--pendingCount], list);
    }
    return list;
  }

  private Object readInstance(Shape shape, int number) throws Throwable {
    Object object = shape.newInstance();
    seen[number] = object;
    if (shape.kind == Shape.Kind.EXTERNALIZABLE) {
      custom().readExternal((Externalizable) object);
    } else if (shape.hasCustomReader) {
      for (ClassLevel level : shape.levels) {
        if (level.isCustom()) {
          custom().readLevel(object, level);
        } else {
          readFields(object, level);
        }
      }
    } else {
      readThenStore(object, shape.levels, 0);
    }
    return object;
  }

  /** Reads the levels from {@code index} on, and only then stores them. */
  private void readThenStore(Object object, ClassLevel[] levels, int index) throws Throwable {
    if (index < levels.length) {
      int primitives = readValues(levels[index]);
      readThenStore(object, levels, index + 1);
      store(object, levels[index], primitives);
    }
  }

  void readFields(Object object, ClassLevel level) throws Throwable {
    store(object, level, readValues(level));
  }

  /** Returns where the level's primitives start; its other values are left pending. */
  private int readValues(ClassLevel level) throws Throwable {
    int primitives = in.skip(level.primitiveBytes);
    for (int i = level.widths.length; i < level.offsets.length; i++) {
      readPending();
    }
    return primitives;
  }

  private void readPending() throws Throwable {
    Object value = read();
    if (pendingCount == pending.length) {
      pending = Arrays.copyOf(pending, pendingCount * 2);
    }
    pending[pendingCount++] = value;
  }

  private void store(Object object, ClassLevel level, int primitives) {
    in.getPrimitives(primitives, object, level);
    for (int i = level.offsets.length - 1; i >= level.widths.length; i--) {
      Object value = pending[--pendingCount];
      if (level.offsets[i] == ClassLevel.UNBOUND) {
        continue;
      }
      if (value != null && !level.types[i].isInstance(value)) {
        throw new ClassCastException(
            String.format(
                "cannot assign instance of %s to field %s.%s of type %s in instance of %s",
                value.getClass().getName(),
                level.type.getName(),
                level.fields[i].getName(),
                level.types[i].getName(),
                object.getClass().getName()));
      }
      UNSAFE.putObject(object, level.offsets[i], value);
    }
  }

  private static @Nullable Object resolve(MethodHandle readResolve, Object object)
      throws Throwable {
    try {
      return (Object) readResolve.invokeExact(object);
    } catch (ObjectStreamException | RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IOException("unexpected exception type", e);
    }
  }

  private CustomInput custom() throws IOException {
    if (custom == null) {
      custom = new CustomInput(this, in);
    }
    return custom;
  }
}
