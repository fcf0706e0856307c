package dev.touchpaper.engine.support;

import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A cache, safe for any thread, of the entries used most recently. It holds them softly, so that it
 * never takes memory that the program needs.
 */
public final class LruCache<K, V> {
  private final int capacity;
  private SoftReference<Map<K, V>> entries = new SoftReference<>(null);

  public LruCache(int capacity) {
    this.capacity = capacity;
  }

  public synchronized @Nullable V get(K key) {
    Map<K, V> held = entries.get();
    return held == null ? null : held.get(key);
  }

  public synchronized void clear() {
    entries.clear();
  }

  public synchronized void put(K key, V value) {
    Map<K, V> held = entries.get();
    if (held == null) {
      held = new LinkedHashMap<>(16, 0.75f, true);
      entries = new SoftReference<>(held);
    }
    held.put(key, value);
    if (held.size() > capacity) {
      held.remove(held.keySet().iterator().next());
    }
  }
}
