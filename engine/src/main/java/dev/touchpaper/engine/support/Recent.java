package dev.touchpaper.engine.support;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map, safe for any thread, that keeps only the entries used most recently. */
public final class Recent<K, V> {
  private final Map<K, V> entries;

  public Recent(int capacity) {
    entries =
        new LinkedHashMap<>(16, 0.75f, true) {
          @Override
          protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
            return size() > capacity;
          }
        };
  }

  public synchronized @Nullable V get(K key) {
    return entries.get(key);
  }

  public synchronized void clear() {
    entries.clear();
  }

  public synchronized void put(K key, V value) {
    entries.put(key, value);
  }
}
