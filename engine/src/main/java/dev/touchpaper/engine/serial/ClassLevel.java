package dev.touchpaper.engine.serial;

import static dev.touchpaper.core.jvm.JdkInternals.UNSAFE;

import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sun.reflect.ReflectionFactory;

/** What one serializable class, without its superclasses, adds to an object's serial form. */
final class ClassLevel {
  /** The offset of a field that {@code serialPersistentFields} names but the class lacks. */
  static final long UNBOUND = -1;

  private static final ClassValue<ClassLevel> LEVELS =
      new ClassValue<>() {
        @Override
        protected ClassLevel computeValue(Class<?> type) {
          return new ClassLevel(type);
        }
      };

  final Class<?> type;

  /** In serial order: primitives first, and then by name. */
  final ObjectStreamField[] fields;

  final Class<?>[] types;
  final long[] offsets;

  /** The width in bytes of each primitive field; the other fields follow those. */
  final int[] widths;

  final int primitiveBytes;
  final boolean hasUnboundFields;
  final @Nullable MethodHandle writeObject;
  final @Nullable MethodHandle readObject;

  static ClassLevel of(Class<?> type) {
    return LEVELS.get(type);
  }

  private ClassLevel(Class<?> type) {
    this.type = type;
    Map<String, Field> declared = new HashMap<>();
    List<ObjectStreamField> serial = new ArrayList<>();
    for (Field field : type.getDeclaredFields()) {
      declared.put(field.getName(), field);
      if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
        serial.add(new ObjectStreamField(field.getName(), field.getType()));
      }
    }
    // ObjectStreamClass would do for every class, but generates a constructor for each.
    boolean chosen = declared.containsKey("serialPersistentFields");
    fields =
        chosen
            ? ObjectStreamClass.lookup(type).getFields()
            : serial.toArray(new ObjectStreamField[0]);
    Arrays.sort(fields);
    types = new Class<?>[fields.length];
    offsets = new long[fields.length];
    int[] allWidths = new int[fields.length];
    int primitives = 0;
    int bytes = 0;
    boolean unbound = false;
    for (int i = 0; i < fields.length; i++) {
      types[i] = fields[i].getType();
      Field field = declared.get(fields[i].getName());
      if (field == null || field.getType() != types[i] || Modifier.isStatic(field.getModifiers())) {
        offsets[i] = UNBOUND;
        unbound = true;
      } else {
        offsets[i] = UNSAFE.objectFieldOffset(field);
      }
      if (types[i].isPrimitive()) {
        allWidths[primitives++] = Buffer.widthOf(types[i]);
        bytes += allWidths[i];
      }
    }
    widths = Arrays.copyOf(allWidths, primitives);
    primitiveBytes = bytes;
    hasUnboundFields = unbound;
    ReflectionFactory factory = ReflectionFactory.getReflectionFactory();
    writeObject = erased(factory.writeObjectForSerialization(type));
    readObject = erased(factory.readObjectForSerialization(type));
  }

  static @Nullable MethodHandle erased(@Nullable MethodHandle method) {
    return method == null ? null : method.asType(method.type().erase());
  }

  boolean isCustom() {
    return writeObject != null || readObject != null;
  }

  int indexOf(String name) {
    for (int i = 0; i < fields.length; i++) {
      if (fields[i].getName().equals(name)) {
        return i;
      }
    }
    throw new IllegalArgumentException("no such field " + name);
  }
}
