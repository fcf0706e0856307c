package dev.touchpaper.engine.shortcuts.taskcopy;

import static dev.touchpaper.engine.support.JdkInternals.UNSAFE;

import java.io.Externalizable;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Writes an object graph in the compact form. */
final class GraphWriter {
  /** Past this, Java serialization may overflow the stack, and must get its chance to. */
  private static final int MAX_DEPTH = 500;

  /** Stands for an object that the reader will not have until all that it holds has been read. */
  private static final Integer UNFINISHED = -1;

  private final Buffer out;
  private final ClassLoader taskLoader;
  private final int limit;
  private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>(256);
  private @Nullable CustomOutput custom;
  private int count;
  private int depth;

  private GraphWriter(Buffer out, ClassLoader taskLoader, int limit) {
    this.limit = limit;
    this.out = out;
    this.taskLoader = taskLoader;
  }

  /**
   * Writes a whole message.
   *
   * @throws Unusual if the graph needs Java serialization, or more than {@code limit} bytes
   */
  static ByteBuffer write(@Nullable Object root, ClassLoader taskLoader, int limit)
      throws Throwable {
    Buffer out = new Buffer(new byte[2048], 0);
    out.putByte(Tag.MAGIC);
    new GraphWriter(out, taskLoader, limit).write(root);
    return ByteBuffer.wrap(out.bytes, 0, out.position);
  }

  void write(@Nullable Object object) throws Throwable {
    if (object == null) {
      out.putByte(Tag.NULL);
      return;
    }
    Integer number = numbers.get(object);
    if (number != null) {
      if (number < 0) {
        throw new Unusual("a cycle through a " + object.getClass().getName());
      }
      out.putByte(Tag.SEEN);
      out.putInt(number);
    } else if (object instanceof Class<?> type) {
      writeShape(Tag.CLASS, Shape.of(type));
    } else {
      if (++depth > MAX_DEPTH) {
        throw new Unusual("a very deep graph");
      }
      Shape shape = Shape.of(object.getClass());
      if (shape.writeReplace == null) {
        writeNew(object, object, shape);
      } else {
        writeReplacement(object, shape);
      }
      depth--;
      if (out.position > limit) {
        throw new Unusual("more than " + limit + " bytes");
      }
    }
  }

  private void writeReplacement(Object original, Shape originalShape) throws Throwable {
    Object object = original;
    Shape shape = originalShape;
    while (shape.writeReplace != null) {
      object = (Object) shape.writeReplace.invokeExact(object);
      if (object == null || numbers.containsKey(object)) {
        throw new Unusual(shape.type.getName() + " replaced by a shared object");
      }
      if (object.getClass() == shape.type) {
        break;
      }
      shape = Shape.of(object.getClass());
    }
    writeNew(original, object, shape);
  }

  @SuppressWarnings("EnumOrdinal") // The same class reads it back.
  private void writeNew(Object original, Object object, Shape shape) throws Throwable {
    writeShape(Tag.OBJECT, shape);
    Integer number = count++;
    boolean builtLast = shape.kind == Shape.Kind.LIST || shape.kind == Shape.Kind.LAMBDA;
    numbers.put(original, builtLast ? UNFINISHED : number);
    if (object != original) {
      numbers.put(object, builtLast ? UNFINISHED : number);
    }
    switch (shape.kind) {
      case STRING -> Strings.write((String) object, out);
      case ENUM -> out.putInt(((Enum<?>) object).ordinal());
      case MODULE -> {}
      case PRIMITIVE_ARRAY -> {
        out.putInt(java.lang.reflect.Array.getLength(object));
        out.putElements(object);
      }
      case OBJECT_ARRAY -> {
        Object[] elements = (Object[]) object;
        out.putInt(elements.length);
        for (Object element : elements) {
          write(element);
        }
      }
      case LIST -> {
        depth++; // For the proxy.
        for (Object rest = object; !ScalaLists.isEmpty(rest); rest = ScalaLists.tail(rest)) {
          write(ScalaLists.head(rest));
        }
        out.putByte(Tag.END);
        depth--;
      }
      case LAMBDA -> {
        depth++; // For SerializedLambda's array.
        for (Field field : shape.captured) {
          write(field.get(object));
        }
        depth--;
      }
      case EXTERNALIZABLE -> custom().writeExternal((Externalizable) object);
      case FIELDS -> {
        for (Slot slot : shape.slots) {
          if (slot.isCustom()) {
            custom().writeSlot(object, slot);
          } else {
            writeFields(object, slot);
          }
        }
      }
      case UNUSUAL -> throw new Unusual(shape.type.getName());
    }
    if (builtLast) {
      numbers.put(original, number);
      numbers.put(object, number);
    }
  }

  private void writeShape(byte tag, Shape shape) {
    if (!shape.isVisibleFrom(taskLoader)) {
      throw new Unusual(shape.type.getName() + " in a loader of its own");
    }
    out.putByte(tag);
    out.putInt(shape.id);
  }

  void writeFields(Object object, Slot slot) throws Throwable {
    if (slot.hasUnboundFields) {
      throw new Unusual(slot.type.getName());
    }
    if (slot.primitiveBytes > 0) {
      out.putPrimitives(object, slot);
    }
    long[] offsets = slot.offsets;
    for (int i = slot.widths.length; i < offsets.length; i++) {
      write(UNSAFE.getObject(object, offsets[i]));
    }
  }

  private CustomOutput custom() throws IOException {
    if (custom == null) {
      custom = new CustomOutput(this, out);
    }
    return custom;
  }
}
