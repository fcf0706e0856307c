package dev.touchpaper.sessions;

import dev.touchpaper.core.reflect.Members;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import scala.Product;

/**
 * Reaches the members whose signatures differ between Spark and Scala versions, for instance by
 * returning a Seq or taking a class that has moved, and those that only later versions have.
 */
public final class AnySpark {
  private AnySpark() {}

  public static boolean has(String className) {
    return AnySpark.class.getResource("/" + className.replace('.', '/') + ".class") != null;
  }

  /** Calls the public method that fits the arguments. A void method yields its target. */
  public static Object call(Object target, String name, Object... arguments) {
    return Objects.requireNonNullElse(Members.get(target, name, arguments), target);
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
    return (T) Members.field(target, name);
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
}
