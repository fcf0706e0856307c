package dev.touchpaper.sessions;

import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Some state as it once was, and the way back to it. */
public interface Checkpoint {
  void restore();

  /** Restores the parts in order. One that fails does not keep the others from their turn. */
  static Checkpoint all(Checkpoint... parts) {
    return () -> restoreFrom(List.of(parts).iterator());
  }

  private static void restoreFrom(Iterator<Checkpoint> parts) {
    try {
      while (parts.hasNext()) {
        parts.next().restore();
      }
    } finally {
      if (parts.hasNext()) {
        restoreFrom(parts);
      }
    }
  }

  /** Removes the members that have been added since. */
  static <T> Checkpoint ofSet(Supplier<? extends Collection<T>> read, Consumer<T> remove) {
    Set<T> before = new HashSet<>(read.get());
    return () -> read.get().stream().filter(member -> !before.contains(member)).forEach(remove);
  }

  /**
   * Removes the objects that have been added since, and puts back those removed. They are told
   * apart by identity, since Py4J passes {@code equals} on to a Python object that has no such
   * method.
   */
  static <T> Checkpoint ofInstances(Supplier<List<T>> read, Consumer<T> add, Consumer<T> remove) {
    List<T> before = read.get();
    return () -> {
      List<T> now = read.get();
      without(now, before).forEach(remove);
      without(before, now).forEach(add);
    };
  }

  @SuppressWarnings(
      "ReferenceEquality") // A listener may be equal to another, and still be its own.
  private static <T> Stream<T> without(List<T> objects, List<T> others) {
    return objects.stream().filter(each -> others.stream().noneMatch(other -> other == each));
  }

  /** Removes the entries that have been added since, and puts back those changed or removed. */
  static <K, V> Checkpoint ofMap(
      Supplier<Map<K, V>> read, BiConsumer<K, V> put, Consumer<K> remove) {
    Map<K, V> before = read.get();
    return () -> {
      Map<K, V> now = read.get();
      now.keySet().stream().filter(key -> !before.containsKey(key)).forEach(remove);
      before.forEach((key, value) -> {
        if (!Objects.equals(value, now.get(key))) {
          put.accept(key, value);
        }
      });
    };
  }
}
