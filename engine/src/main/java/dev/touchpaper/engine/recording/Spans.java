package dev.touchpaper.engine.recording;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Pairs the entry to a method with the return from it, by an object that both see. A method that
 * throws never returns, so its entry is dropped when an outer one does, or when it gets old.
 */
public final class Spans {
  private static final int DEEPEST = 64;
  private static final ThreadLocal<Deque<Entry>> ENTERED = ThreadLocal.withInitial(ArrayDeque::new);

  /** By hash, so that an entry that is left keeps nothing alive. */
  private record Entry(int subject, long time) {}

  private Spans() {}

  public static void enter(Object subject) {
    Deque<Entry> entered = ENTERED.get();
    if (entered.size() == DEEPEST) {
      entered.removeLast();
    }
    entered.push(new Entry(System.identityHashCode(subject), Event.now()));
  }

  /** The event for the time since this thread entered a method with this subject. */
  public static Event leave(Object subject, String kind) {
    Deque<Entry> entered = ENTERED.get();
    for (Entry entry = entered.poll(); entry != null; entry = entered.poll()) {
      if (entry.subject() == System.identityHashCode(subject)) {
        return Event.since(entry.time(), kind);
      }
    }
    return Event.since(Event.now(), kind);
  }
}
