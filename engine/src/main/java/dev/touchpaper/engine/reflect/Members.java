package dev.touchpaper.engine.reflect;

import dev.touchpaper.engine.support.Rethrow;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Reaches members by name: those of test frameworks, which the engine is not compiled against, and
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
   * What the public method with this name and this many parameters returns. It throws what the
   * method throws.
   */
  public static Object get(Object owner, String name, Object... arguments) {
    try {
      Map<String, Method> methods = METHODS.get(owner.getClass());
      Method method = methods.get(name);
      if (method == null) {
        method = find(owner.getClass(), name, arguments.length);
        method.setAccessible(true);
        methods.put(name, method);
      }
      return method.invoke(owner, arguments);
    } catch (InvocationTargetException e) {
      throw Rethrow.asIs(e.getTargetException());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage() + " is missing", e);
    }
  }

  private static Method find(Class<?> type, String name, int parameters)
      throws NoSuchMethodException {
    if (parameters == 0) {
      return type.getMethod(name);
    }
    for (Method method : type.getMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == parameters) {
        return method;
      }
    }
    throw new NoSuchMethodException(type.getName() + "." + name);
  }

  /** The value of a field that the owner's own class declares. */
  public static Object field(Object owner, String name) {
    try {
      Field field = owner.getClass().getDeclaredField(name);
      field.setAccessible(true);
      return field.get(owner);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage() + " is missing", e);
    }
  }
}
