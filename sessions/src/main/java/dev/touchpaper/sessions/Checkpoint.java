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

/** Some state as it once was, and the way back to it. */
public interface Checkpoint {
  void restore();

  /** Restores the parts in order. One that fails does not keep the others from their turn. */
  static Checkpoint all(Checkpoint... parts) {
    return () -> restoreFrom(List.of(parts).iterator());
  }

  private static void restoreFrom(Iterator<Checkpoint> parts) {
    if (parts.hasNext()) {
      try {
        parts.next().restore();
      } finally {
        restoreFrom(parts);
      }
    }
  }

  /** Removes the members that have been added since. */
  static <T> Checkpoint ofSet(Supplier<? extends Collection<T>> read, Consumer<T> remove) {
    Set<T> before = new HashSet<>(read.get());
    return () -> read.get().stream().filter(member -> !before.contains(member)).forEach(remove);
  }

  /** Removes the entries that have been added since, and puts back those changed or removed. */
  static <K, V> Checkpoint ofMap(
      Supplier<Map<K, V>> read, BiConsumer<K, V> put, Consumer<K> remove) {
    Map<K, V> before = read.get();
    return () -> {
      Map<K, V> now = read.get();
      now.keySet().stream().filter(key -> !before.containsKey(key)).forEach(remove);
      before.forEach(
          (key, value) -> {
            if (!Objects.equals(value, now.get(key))) {
              put.accept(key, value);
            }
          });
    };
  }
}
