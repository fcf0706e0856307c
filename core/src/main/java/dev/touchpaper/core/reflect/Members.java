package dev.touchpaper.core.reflect;

import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Reaches members by name: those of test frameworks, which Touchpaper is not compiled against, and
 * those of Spark that are private or whose types differ by Spark or Scala version.
 */
public final class Members {
  private static final ClassValue<Map<String, Method>> METHODS =
      new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private Members() {}

  /**
   * What the public method with this name that takes these arguments returns. It throws what the
   * method throws. Overloads with one number of parameters must not be mixed for one class.
   */
  public static Object get(Object owner, String name, Object... arguments) {
    try {
      Map<String, Method> methods = METHODS.get(owner.getClass());
      String key = arguments.length == 0 ? name : name + "/" + arguments.length;
      Method method = methods.get(key);
      if (method == null) {
        method = find(owner.getClass(), name, arguments);
        method.setAccessible(true); // Its class may not be public.
        methods.put(key, method);
      }
      return method.invoke(owner, arguments);
    } catch (InvocationTargetException e) {
      throw Rethrow.asIs(e.getTargetException());
    } catch (ReflectiveOperationException e) {
      throw missing(owner, name, e);
    }
  }

  private static Method find(Class<?> type, String name, Object[] arguments)
      throws NoSuchMethodException {
    if (arguments.length == 0) {
      return type.getMethod(name);
    }
    for (Method method : type.getMethods()) {
      if (method.getName().equals(name) && accepts(method, arguments)) {
        return method;
      }
    }
    throw new NoSuchMethodException(name);
  }

  private static boolean accepts(Method method, Object[] arguments) {
    MethodType signature = MethodType.methodType(void.class, method.getParameterTypes()).wrap();
    return signature.parameterCount() == arguments.length
        && IntStream.range(0, arguments.length)
            .allMatch(
                i -> arguments[i] == null || signature.parameterType(i).isInstance(arguments[i]));
  }

  private static LinkageError missing(Object owner, String member, Exception cause) {
    return new LinkageError(
        "Touchpaper does not support this version of "
            + owner.getClass().getName()
            + ": it lacks "
            + member,
        cause);
  }

  /** The value of a field that the owner's own class declares. */
  public static Object field(Object owner, String name) {
    try {
      Field field = owner.getClass().getDeclaredField(name);
      field.setAccessible(true);
      return field.get(owner);
    } catch (ReflectiveOperationException e) {
      throw missing(owner, name, e);
    }
  }
}
