package dev.touchpaper.engine.serial;

import static dev.touchpaper.core.jvm.JdkInternals.UNSAFE;

import dev.touchpaper.engine.support.ThreadStacks;
import java.io.Externalizable;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Writes an object graph in the compact form. */
final class GraphWriter {
  /**
   * Fully compiled, Java serialization takes a little over 512 bytes of stack for each level of a
   * graph. Past this depth it overflows the stack, and must get its chance to.
   */
  static final long MAX_DEPTH = ThreadStacks.PLAIN_BYTES / 512;

  /** Stands for an object that the reader will not have until all that it holds has been read. */
  private static final Integer UNFINISHED = -1;

  private final Buffer out = new Buffer(new byte[2048], 0);
  private final ClassLoader taskLoader;
  private final int limit;
  private final boolean librariesOnly;
  private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>(256);
  private @Nullable CustomOutput custom;
  private int count;
  private int depth;

  GraphWriter(ClassLoader taskLoader, int limit, boolean librariesOnly) {
    this.taskLoader = taskLoader;
    this.limit = limit;
    this.librariesOnly = librariesOnly;
  }

  /**
   * Writes a whole message.
   *
   * @throws Unsupported if the graph needs Java serialization, or more than {@code limit} bytes
   */
  ByteBuffer message(@Nullable Object root) throws Throwable {
    out.putByte(Tag.MAGIC);
    write(root);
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
        throw new Unsupported("a cycle through a " + object.getClass().getName());
      }
      out.putByte(Tag.SEEN);
      out.putInt(number);
    } else if (object instanceof Class<?> type) {
      writeShape(Tag.CLASS, Shape.of(type));
    } else {
      if (++depth > MAX_DEPTH) {
        throw new Unsupported("a very deep graph");
      }
      Shape shape = Shape.of(object.getClass());
      if ((librariesOnly && !shape.isLibrary)
          || (shape.needsJavaSerializer && !RepeatableWrites.hasJavaSerializer())) {
        throw new Unsupported(shape.type.getName());
      }
      if (shape.writeReplace == null) {
        writeNew(object, object, shape);
      } else {
        writeReplacement(object, shape);
      }
      depth--;
      if (out.position > limit) {
        throw new Unsupported("more than " + limit + " bytes");
      }
    }
  }

  private void writeReplacement(Object original, Shape originalShape) throws Throwable {
    Object object = original;
    Shape shape = originalShape;
    while (shape.writeReplace != null) {
      object = (Object) shape.writeReplace.invokeExact(object);
      if (object == null || numbers.containsKey(object)) {
        throw new Unsupported(shape.type.getName() + " replaced by a shared object");
      }
      if (object.getClass() == shape.type) {
        break;
      }
      shape = Shape.of(object.getClass());
    }
    writeNew(original, object, shape);
  }

  // The same class reads it back. A replacement is another object, equal or not.
  @SuppressWarnings({"EnumOrdinal", "ReferenceEquality"})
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
        for (ClassLevel level : shape.levels) {
          if (level.isCustom()) {
            custom().writeLevel(object, level);
          } else {
            writeFields(object, level);
          }
        }
      }
      case UNSUPPORTED -> throw new Unsupported(shape.type.getName());
    }
    if (builtLast) {
      numbers.put(original, number);
      numbers.put(object, number);
    }
  }

  private void writeShape(byte tag, Shape shape) {
    if (!shape.isVisibleFrom(taskLoader)) {
      throw new Unsupported(shape.type.getName() + " in a loader of its own");
    }
    out.putByte(tag);
    out.putInt(shape.id);
  }

  void writeFields(Object object, ClassLevel level) throws Throwable {
    if (level.hasUnboundFields) {
      throw new Unsupported(level.type.getName());
    }
    if (level.primitiveBytes > 0) {
      out.putPrimitives(object, level);
    }
    long[] offsets = level.offsets;
    for (int i = level.widths.length; i < offsets.length; i++) {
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
