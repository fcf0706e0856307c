package dev.touchpaper.engine.serial;

import org.jspecify.annotations.Nullable;
import scala.collection.immutable.$colon$colon;
import scala.collection.immutable.Nil$;

/** Scala's {@code List}, by the few members that 2.12 and 2.13 have in common. */
final class ScalaLists {
  private ScalaLists() {}

  static boolean isEmpty(Object list) {
    return !(list instanceof $colon$colon);
  }

  static @Nullable Object head(Object list) {
    return (($colon$colon<?>) list).head();
  }

  static Object tail(Object list) {
    return (($colon$colon<?>) list).tail();
  }

  static Object empty() {
    return Nil$.MODULE$;
  }

  @SuppressWarnings("unchecked")
  static Object prepend(@Nullable Object head, Object tail) {
    return new $colon$colon<>(head, (scala.collection.immutable.List<Object>) tail);
  }
}
