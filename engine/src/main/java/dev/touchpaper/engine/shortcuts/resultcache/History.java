package dev.touchpaper.engine.shortcuts.resultcache;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.spark.sql.execution.QueryExecution;
import org.jspecify.annotations.Nullable;

/**
 * The actions that have used the cache, kept in case a test looks for what they left behind. A look
 * executes those that were skipped. It also marks their entries, and those of the actions that were
 * stored: a late execution can meet files that are gone or a context that has stopped.
 */
final class History {
  /** As many jobs and executions as Spark's status store keeps by default. */
  private static final int MOST_ACTIONS = 1000;

  private static final long MOST_BYTES = 16 << 20;

  /** What has been done with one Dataset. It must not refer to the QueryExecution. */
  record Use(Entry entry, List<Skipped> skipped) {
    Use(Entry entry) {
      this(entry, new ArrayList<>());
    }
  }

  /** Only a query that has not been executed is held, since an executed plan holds broadcasts. */
  private record Past(Entry entry, @Nullable QueryExecution query, @Nullable Skipped skipped) {
    long size() {
      return skipped == null ? 0 : skipped.size();
    }

    void catchUp() {
      if (query != null && skipped != null) {
        skipped.execute(query);
      }
    }
  }

  private static final Object LOCK = new Object();
  private static final Map<QueryExecution, Use> USES = new WeakHashMap<>();
  private static final Deque<Past> RECENT = new ArrayDeque<>();

  /** The skipped actions that would have loaded a persisted Dataset. */
  private static final List<Past> LOADS = new ArrayList<>();

  private static long recentBytes;
  private static volatile boolean statusIsRead;

  private History() {}

  /** Takes a query out of the history, so that Spark's own calls do not count as looks. */
  static @Nullable Use take(QueryExecution query) {
    synchronized (LOCK) {
      return USES.remove(query);
    }
  }

  static void executed(QueryExecution query, Use use) {
    add(query, use, new Past(use.entry, null, null));
  }

  static void skipped(QueryExecution query, Use use, Skipped skipped) {
    use.skipped.add(skipped);
    Past past = new Past(use.entry, query, skipped);
    add(query, use, past);
    if (skipped.owesLoad()) {
      synchronized (LOCK) {
        LOADS.removeIf(earlier -> earlier.skipped == null || !earlier.skipped.owesLoad());
        LOADS.add(past);
      }
    }
  }

  private static void add(QueryExecution query, Use use, Past past) {
    synchronized (LOCK) {
      USES.put(query, use);
      RECENT.addLast(past);
      recentBytes += past.size();
      while (RECENT.size() > MOST_ACTIONS || recentBytes > MOST_BYTES) {
        recentBytes -= RECENT.removeFirst().size();
      }
    }
  }

  static void lookedAt(QueryExecution query, @Nullable Use use) {
    if (use != null) {
      use.entry.markWatched();
      loadPersisted();
      use.skipped.forEach(skipped -> skipped.execute(query));
    }
  }

  /** For whatever is about to see whether a persisted Dataset is loaded. */
  static void loadPersisted() {
    List<Past> loads;
    synchronized (LOCK) {
      if (LOADS.isEmpty()) {
        return;
      }
      loads = List.copyOf(LOADS);
      LOADS.clear();
    }
    for (Past load : loads) {
      if (load.skipped != null && load.skipped.owesLoad()) {
        load.catchUp();
      }
    }
  }

  /** A test reads the list of jobs or of executions, and so may do again. */
  static void statusRead() {
    statusIsRead = true;
    List<Past> recent;
    synchronized (LOCK) {
      recent = List.copyOf(RECENT);
      RECENT.clear();
      recentBytes = 0;
    }
    for (Past past : recent) {
      past.entry.markWatched();
      past.catchUp();
    }
  }

  static void requireStatusUnread() throws NotReusable {
    if (statusIsRead) {
      throw new NotReusable("a test that reads the status of jobs");
    }
  }

  static void contextStopped() {
    synchronized (LOCK) {
      RECENT.clear();
      LOADS.clear();
      recentBytes = 0;
    }
    statusIsRead = false;
  }
}
