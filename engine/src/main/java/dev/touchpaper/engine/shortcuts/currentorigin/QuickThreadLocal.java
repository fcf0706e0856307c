package dev.touchpaper.engine.shortcuts.currentorigin;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.support.SelfCheck;
import java.lang.ref.WeakReference;
import java.util.concurrent.ForkJoinWorkerThread;
import org.jspecify.annotations.Nullable;

/** Stands in for a thread-local, and finds a thread's value in an array by the thread's id. */
@SuppressWarnings("ReferenceEquality") // A thread must get back the very object that it set.
final class QuickThreadLocal extends ThreadLocal<Object> {
  private static final int SLOTS = 256;

  private static final class Cell {
    final Thread owner = Thread.currentThread();
    Object value;

    Cell(Object value) {
      this.value = value;
    }
  }

  private final ThreadLocal<Object> original;

  /** This is what keeps a cell alive, so that the cell goes when its thread does. */
  @SuppressWarnings("ThreadLocalUsage") // There is one instance for each of Spark's variables.
  private final ThreadLocal<@Nullable Cell> cells = new ThreadLocal<>();

  /** It needs no lock, because a thread ignores any cell but its own. */
  private final @Nullable WeakReference<?>[] slots = new WeakReference<?>[SLOTS];

  QuickThreadLocal(ThreadLocal<Object> original) {
    this.original = original;
  }

  @Override
  public Object get() {
    Object value = cell().value;
    if (SelfCheck.ON && value != original.get()) {
      throw SelfCheck.differs(
          Shortcut.CURRENT_ORIGIN, "the origin is " + value + ", and Spark's " + original.get());
    }
    return value;
  }

  @Override
  public void set(Object value) {
    cell().value = value;
    if (SelfCheck.ON) {
      original.set(value);
    }
  }

  @Override
  public void remove() {
    original.remove();
    cell().value = original.get();
  }

  private Cell cell() {
    Thread thread = Thread.currentThread();
    int slot = (int) thread.getId() & (SLOTS - 1);
    WeakReference<?> held = slots[slot];
    return held != null && held.get() instanceof Cell cell && cell.owner == thread
        ? cell
        : lookUp(slot);
  }

  private Cell lookUp(int slot) {
    Cell cell = cells.get();
    if (cell == null) {
      // This counts threads, since counting each use would cost more than the use does.
      Shortcut.CURRENT_ORIGIN.ran();
      cell = new Cell(original.get());
      cells.set(cell);
    }
    // A fork-join pool may erase its threads' variables, and a slot would not notice that.
    if (!(cell.owner instanceof ForkJoinWorkerThread)) {
      slots[slot] = new WeakReference<>(cell);
    }
    return cell;
  }
}
