package dev.touchpaper.sessions;

import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import scala.Product;

/**
 * Reaches the members whose signatures differ between Spark and Scala versions, for instance by
 * returning a Seq or taking a class that has moved, and those that only later versions have.
 */
public final class AnySpark {
  private static final Map<List<Object>, Method> METHODS = new ConcurrentHashMap<>();

  private AnySpark() {}

  public static boolean has(String className) {
    return AnySpark.class.getResource("/" + className.replace('.', '/') + ".class") != null;
  }

  /** Calls the public method that fits the arguments. A void method yields its target. */
  public static Object call(Object target, String name, Object... arguments) {
    Method method =
        METHODS.computeIfAbsent(
            List.of(target.getClass(), name, arguments.length),
            key -> find(target.getClass(), name, arguments));
    try {
      method.setAccessible(true); // Its class may not be public.
      return Objects.requireNonNullElse(method.invoke(target, arguments), target);
    } catch (InvocationTargetException e) {
      throw AnySpark.<RuntimeException>undeclared(e.getTargetException());
    } catch (IllegalAccessException e) {
      throw new LinkageError(unsupported(target.getClass(), name), e);
    }
  }

  /** Throws it as Scala does. */
  @SuppressWarnings("unchecked")
  private static <T extends Throwable> RuntimeException undeclared(Throwable failure) throws T {
    throw (T) failure;
  }

  /** Copies an instance of a case class, with one of its values replaced. */
  @SuppressWarnings("unchecked")
  static <T extends Product> T copy(T original, Object value, Object replacement) {
    Object[] values =
        IntStream.range(0, original.productArity())
            .mapToObj(original::productElement)
            .map(each -> value.equals(each) ? replacement : each)
            .toArray();
    return (T) call(original, "copy", values);
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The caller knows the type.
  static <T> T field(Object target, String name) {
    try {
      Field field = target.getClass().getDeclaredField(name);
      field.setAccessible(true);
      return (T) field.get(target);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(unsupported(target.getClass(), name), e);
    }
  }

  /** Copies a Scala collection. Its Iterable and Iterator are the same on 2.12 and 2.13. */
  @SuppressWarnings("unchecked")
  public static <T> List<T> list(Object collection) {
    List<T> elements = new ArrayList<>();
    for (var i = ((scala.collection.Iterable<T>) collection).iterator(); i.hasNext(); ) {
      elements.add(i.next());
    }
    return elements;
  }

  private static Method find(Class<?> type, String name, Object[] arguments) {
    return Stream.of(type.getMethods())
        .filter(method -> method.getName().equals(name) && accepts(method, arguments))
        .findFirst()
        .orElseThrow(() -> new LinkageError(unsupported(type, name)));
  }

  private static boolean accepts(Method method, Object[] arguments) {
    MethodType signature = MethodType.methodType(void.class, method.getParameterTypes()).wrap();
    return signature.parameterCount() == arguments.length
        && IntStream.range(0, arguments.length)
            .allMatch(
                i -> arguments[i] == null || signature.parameterType(i).isInstance(arguments[i]));
  }

  private static String unsupported(Class<?> type, String member) {
    return "Touchpaper does not support this Spark: it lacks %s.%s."
        .formatted(type.getName(), member);
  }
}
