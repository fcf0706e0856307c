package dev.touchpaper.assertions;

import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scala.collection.mutable.LinkedHashMap;

/** Conversions that link on both Scala 2.12 and 2.13, which Scala's own converters do not. */
final class ScalaCollections {
  private ScalaCollections() {}

  /** Walks a Scala collection, a Java one or an array: a Row may hold any of them. */
  static void forEach(Object collection, Consumer<Object> action) {
    if (collection instanceof scala.collection.Iterable<?> iterable) {
      scala.collection.Iterator<?> elements = iterable.iterator();
      while (elements.hasNext()) {
        action.accept(elements.next());
      }
    } else if (collection instanceof Object[] array) {
      Arrays.asList(array).forEach(action);
    } else {
      ((Iterable<?>) collection).forEach(action);
    }
  }

  /** Spark Connect takes no Java maps in a Row. */
  static Object map(Map<?, ?> entries) {
    LinkedHashMap<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    entries.forEach(map::put);
    return map;
  }
}
