package dev.touchpaper.engine.recording;

import java.util.ArrayList;
import java.util.List;

/** Reads Scala's collections, in a way that links on both 2.12 and 2.13. */
final class Scala {
  private Scala() {}

  /** The elements of the collection that the method with this name returns. */
  static <T> List<T> list(Object owner, String method, Class<T> elementType) {
    List<T> elements = new ArrayList<>();
    scala.collection.Iterator<?> each =
        ((scala.collection.Iterable<?>) Members.get(owner, method)).iterator();
    while (each.hasNext()) {
      elements.add(elementType.cast(each.next()));
    }
    return elements;
  }
}
