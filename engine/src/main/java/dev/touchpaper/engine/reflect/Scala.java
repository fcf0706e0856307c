package dev.touchpaper.engine.reflect;

import dev.touchpaper.core.reflect.Members;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import scala.collection.immutable.$colon$colon;
import scala.collection.immutable.Nil$;

/**
 * Reaches what one class file cannot link to on every line: {@code Seq} is another type in Scala
 * 2.13 than in 2.12, and case classes gain parameters with defaults.
 */
public final class Scala {
  private Scala() {}

  /** The elements of the collection that the method with this name returns. */
  public static <T> List<T> list(Object owner, String method, Class<T> elementType) {
    return elements(Members.get(owner, method), elementType);
  }

  public static <T> List<T> elements(Object collection, Class<T> elementType) {
    List<T> elements = new ArrayList<>();
    scala.collection.Iterator<?> each = ((scala.collection.Iterable<?>) collection).iterator();
    while (each.hasNext()) {
      elements.add(elementType.cast(each.next()));
    }
    return elements;
  }

  /**
   * An instance of a case class. A {@code List} stands for a {@code Seq}; defaults fill the rest.
   */
  public static <T> T create(Class<T> type, Object... leading) {
    Constructor<?> primary =
        Stream.of(type.getConstructors())
            .max(Comparator.comparingInt(Constructor::getParameterCount))
            .orElseThrow();
    Object[] arguments = new Object[primary.getParameterCount()];
    try {
      for (int i = 0; i < arguments.length; i++) {
        Object argument = i < leading.length ? leading[i] : defaultOf(type, i, leading);
        arguments[i] = argument instanceof List<?> list ? seq(list) : argument;
      }
      return type.cast(primary.newInstance(arguments));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(type.getName() + " is not as expected", e);
    }
  }

  /** Scala passes a default's method the arguments of the parameter lists before its own. */
  private static Object defaultOf(Class<?> type, int index, Object[] leading)
      throws ReflectiveOperationException {
    String name = "apply$default$" + (index + 1);
    for (Method method : type.getMethods()) {
      if (method.getName().equals(name)) {
        return method.invoke(null, Arrays.copyOf(leading, method.getParameterCount()));
      }
    }
    throw new NoSuchMethodException(name);
  }

  @SuppressWarnings("unchecked")
  public static Object seq(List<?> list) {
    scala.collection.immutable.List<Object> seq =
        (scala.collection.immutable.List<Object>) (Object) Nil$.MODULE$;
    for (int i = list.size() - 1; i >= 0; i--) {
      seq = new $colon$colon<>(list.get(i), seq);
    }
    return seq;
  }
}
