package dev.touchpaper.assertions;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.mutable.LinkedHashMap;

/** Conversions that link on both Scala 2.12 and 2.13, which Scala's own converters do not. */
final class ScalaCollections {
  private ScalaCollections() {}

  static boolean isMap(Object value) {
    return value instanceof Map || value instanceof scala.collection.Map;
  }

  static boolean isSequence(Object value) {
    return value instanceof Collection
        || value.getClass().isArray()
        || (value instanceof scala.collection.Iterable && !isMap(value));
  }

  static void forEachEntry(Object map, BiConsumer<Object, @Nullable Object> action) {
    if (map instanceof Map<?, ?> javaMap) {
      javaMap.forEach(action);
    } else {
      forEach(
          map, entry -> action.accept(((Tuple2<?, ?>) entry)._1(), ((Tuple2<?, ?>) entry)._2()));
    }
  }

  /** Walks a Scala collection, a Java one or an array: a Row may hold any of them. */
  static void forEach(Object collection, Consumer<Object> action) {
    if (collection instanceof scala.collection.Iterable<?> iterable) {
      scala.collection.Iterator<?> elements = iterable.iterator();
      while (elements.hasNext()) {
        action.accept(elements.next());
      }
    } else if (collection.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(collection); i++) {
        action.accept(Array.get(collection, i));
      }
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
