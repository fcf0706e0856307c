package dev.touchpaper.engine.serial;

import static dev.touchpaper.core.jvm.JdkInternals.UNSAFE;
import static java.util.Objects.requireNonNull;

import dev.touchpaper.engine.support.Library;
import java.io.Externalizable;
import java.io.InvalidClassException;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.ref.WeakReference;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sun.reflect.ReflectionFactory;

/** How the instances of one class are written and read, worked out once. */
final class Shape {
  enum Kind {
    STRING,
    ENUM,
    PRIMITIVE_ARRAY,
    OBJECT_ARRAY,
    /** A Scala {@code object}, which resolves to itself. */
    MODULE,
    /** A Scala {@code List}: its elements, without the proxy that stands in for them. */
    LIST,
    /** A library's lambda: what it captured, without the search for its method by name. */
    LAMBDA,
    EXTERNALIZABLE,
    FIELDS,
    /** Left to Java serialization. */
    UNSUPPORTED
  }

  private static final ClassValue<Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          return new Shape(type);
        }
      };

  private static volatile WeakReference<?>[] byId = new WeakReference<?>[1024];
  private static int count;

  final Class<?> type;
  final Kind kind;
  final int id;
  final boolean isLibrary;
  final boolean needsJavaSerializer;

  /** From the topmost serializable class down. */
  ClassLevel[] levels = {};

  boolean hasCustomReader;
  @Nullable MethodHandle writeReplace;
  @Nullable MethodHandle readResolve;

  /** An enum's constants, or a module's one instance. */
  Object[] constants = {};

  /** What a lambda captured, in the order that its constructor takes. */
  Field[] captured = {};

  /** Null where allocating is all that there is to do. */
  private @Nullable Constructor<?> constructor;

  /** The last loader that was seen to resolve this class's name to this class. */
  private volatile WeakReference<ClassLoader> visibleFrom = new WeakReference<>(null);

  static Shape of(Class<?> type) {
    return SHAPES.get(type);
  }

  static Shape withId(int id) {
    return (Shape) requireNonNull(byId[id].get());
  }

  private Shape(Class<?> type) {
    this.type = type;
    this.isLibrary = Library.contains(type);
    this.needsJavaSerializer = RepeatableWrites.needJavaSerializer(type);
    Kind found;
    try {
      found = analyze();
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      found = Kind.UNSUPPORTED;
    }
    this.kind = found;
    this.id = register(this);
  }

  private static synchronized int register(Shape shape) {
    WeakReference<?>[] table = count < byId.length ? byId : Arrays.copyOf(byId, count * 2);
    table[count] = new WeakReference<>(shape);
    byId = table;
    return count++;
  }

  private Kind analyze() throws ReflectiveOperationException {
    if (type == String.class) {
      return Kind.STRING;
    }
    if (type.isArray()) {
      return type.getComponentType().isPrimitive() ? Kind.PRIMITIVE_ARRAY : Kind.OBJECT_ARRAY;
    }
    if (Enum.class.isAssignableFrom(type) && type != Enum.class) {
      constants = (type.isEnum() ? type : type.getSuperclass()).getEnumConstants();
      return Kind.ENUM;
    }
    if (!Serializable.class.isAssignableFrom(type)
        || Modifier.isAbstract(type.getModifiers())
        || type.isRecord()
        || Proxy.isProxyClass(type)
        || type == ObjectStreamClass.class) {
      return Kind.UNSUPPORTED;
    }
    if (type.getName().equals("scala.collection.immutable.$colon$colon")) {
      return Kind.LIST;
    }
    if (type.isHidden() && isLibrary) {
      return analyzeLambda();
    }
    return analyzeClass();
  }

  private Kind analyzeLambda() {
    captured = type.getDeclaredFields();
    AccessibleObject.setAccessible(captured, true);
    captured =
        Stream.of(captured)
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .toArray(Field[]::new);
    // They are called arg$1, arg$2 and so on.
    Arrays.sort(
        captured, Comparator.comparing(field -> Integer.valueOf(field.getName().substring(4))));
    constructor = type.getDeclaredConstructors()[0];
    constructor.setAccessible(true);
    return Kind.LAMBDA;
  }

  private Kind analyzeClass() throws ReflectiveOperationException {
    ReflectionFactory factory = ReflectionFactory.getReflectionFactory();
    MethodHandle replace = factory.writeReplaceForSerialization(type);
    writeReplace = ClassLevel.erased(replace);
    readResolve = ClassLevel.erased(factory.readResolveForSerialization(type));
    if (replace != null) {
      if (type.isHidden()) {
        return Kind.UNSUPPORTED; // But only if it were to replace itself with itself.
      }
      boolean module = isModuleWithProxy();
      if (module && isLibrary) {
        writeReplace = null;
        readResolve = null;
        constants = new Object[] {type.getField("MODULE$").get(null)};
        return Kind.MODULE;
      }
      if (!module && !RepeatableWrites.include(type)) {
        writeReplace = null;
        return Kind.UNSUPPORTED;
      }
    }
    if (Externalizable.class.isAssignableFrom(type)) {
      constructor = factory.newConstructorForExternalization(type);
      boolean usable = constructor != null && Modifier.isPublic(constructor.getModifiers());
      return usable && RepeatableWrites.include(type) ? Kind.EXTERNALIZABLE : Kind.UNSUPPORTED;
    }
    Deque<ClassLevel> found = new ArrayDeque<>();
    Class<?> each = type;
    for (; Serializable.class.isAssignableFrom(each); each = each.getSuperclass()) {
      ClassLevel level = ClassLevel.of(each);
      if (((level.isCustom() || level.hasUnboundFields) && !Library.contains(each))
          || (level.writeObject != null && !RepeatableWrites.include(type))) {
        return Kind.UNSUPPORTED;
      }
      hasCustomReader |= level.isCustom();
      if (level.isCustom() || level.fields.length > 0) {
        found.push(level);
      }
    }
    levels = found.toArray(new ClassLevel[0]);
    if (each != Object.class) {
      constructor = factory.newConstructorForSerialization(type);
      return constructor == null ? Kind.UNSUPPORTED : Kind.FIELDS;
    }
    return Kind.FIELDS;
  }

  /** Scala 2.13 gives each serializable {@code object} a private writeReplace that names it. */
  private boolean isModuleWithProxy() {
    try {
      return type.getName().endsWith("$")
          && Modifier.isStatic(type.getField("MODULE$").getModifiers())
          && Modifier.isPrivate(type.getDeclaredMethod("writeReplace").getModifiers());
    } catch (NoSuchFieldException | NoSuchMethodException e) {
      return false;
    }
  }

  Object newInstance(Object... arguments) throws InvalidClassException {
    try {
      return constructor == null
          ? UNSAFE.allocateInstance(type)
          : constructor.newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      InvalidClassException failure =
          new InvalidClassException(type.getName(), "unable to create instance");
      failure.initCause(e);
      throw failure;
    }
  }

  /** Whether Java serialization, reading with this loader, would arrive at this very class. */
  @SuppressWarnings("ReferenceEquality") // Class loaders are compared by identity.
  boolean isVisibleFrom(ClassLoader loader) {
    if (visibleFrom.get() == loader) {
      return true;
    }
    Class<?> named = type.isHidden() ? type.getNestHost() : type;
    try {
      if (named.isPrimitive() || Class.forName(named.getName(), false, loader) == named) {
        visibleFrom = new WeakReference<>(loader);
        return true;
      }
      return false;
    } catch (ClassNotFoundException | LinkageError e) {
      return false;
    }
  }
}
