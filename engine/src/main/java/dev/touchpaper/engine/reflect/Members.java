package dev.touchpaper.engine.reflect;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Calls methods by name: those of test frameworks, which the engine is not compiled against, and
 * those of Spark whose return type differs by Spark or Scala version.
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

  /** What the public method with this name returns. Any parameters must be of type Object. */
  public static Object get(Object owner, String name, Object... arguments) {
    try {
      Map<String, Method> methods = METHODS.get(owner.getClass());
      Method method = methods.get(name);
      if (method == null) {
        Class<?>[] types = new Class<?>[arguments.length];
        Arrays.fill(types, Object.class);
        method = owner.getClass().getMethod(name, types);
        method.setAccessible(true);
        methods.put(name, method);
      }
      return method.invoke(owner, arguments);
    } catch (NoSuchMethodException e) {
      throw new LinkageError(e.getMessage() + " is missing", e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
