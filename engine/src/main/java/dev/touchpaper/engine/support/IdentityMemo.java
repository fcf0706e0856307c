package dev.touchpaper.engine.support;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Remembers something about particular objects, without keeping them alive or calling their {@code
 * hashCode}, which for a plan is a walk of its own. It takes no lock, and forgets an object when
 * another needs its slot.
 *
 * <p>A value stays until its slot is needed, so it should be small and must not refer to its key.
 */
public final class IdentityMemo<V> {
  private static final class Entry<V> extends WeakReference<Object> {
    final V value;

    Entry(Object key, V value) {
      super(key);
      this.value = value;
    }
  }

  private final @Nullable Entry<V>[] slots;

  /** The number of slots must be a power of two. */
  @SuppressWarnings("unchecked")
  public IdentityMemo(int slots) {
    this.slots = (Entry<V>[]) new Entry<?>[slots];
  }

  @SuppressWarnings("ReferenceEquality")
  public @Nullable V get(Object key) {
    Entry<V> entry = slots[slotOf(key)];
    return entry != null && entry.get() == key ? entry.value : null;
  }

  public void put(Object key, V value) {
    slots[slotOf(key)] = new Entry<>(key, value);
  }

  private int slotOf(Object key) {
    return System.identityHashCode(key) & (slots.length - 1);
  }
}
