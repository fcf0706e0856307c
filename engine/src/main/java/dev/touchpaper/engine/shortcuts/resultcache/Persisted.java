package dev.touchpaper.engine.shortcuts.resultcache;

import dev.touchpaper.engine.reflect.Session;
import dev.touchpaper.engine.support.Library;
import java.util.IdentityHashMap;
import java.util.Map;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.columnar.CachedRDDBuilder;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;

/**
 * A persisted Dataset, as an input. Its rows follow from its own query and from the settings that
 * it was loaded under. Whether it is loaded matters too, since its statistics steer the planner.
 */
final class Persisted {
  /** A builder is a case class, and two are equal if their plans are. */
  private static final IdentityHashMap<CachedRDDBuilder, Persisted> LIVE = new IdentityHashMap<>();

  private final CachedRDDBuilder builder;
  private final long clockReads;
  private final @Nullable NotReusable obstacle;
  private final String definition;

  /** Null until a query has begun to load it, or has been reused in place of one that would. */
  private volatile @Nullable Map<String, String> loadedUnder;

  private volatile boolean isOwed;

  private Persisted(CachedRDDBuilder builder, QueryExecution query, long clockReads) {
    this.builder = builder;
    this.clockReads = clockReads;
    NotReusable found = null;
    String digest = "";
    try {
      digest = define(query);
    } catch (NotReusable e) {
      found = e;
    }
    this.obstacle = found;
    this.definition = digest;
  }

  /** Loading is put off when a query is reused, so its inputs must be such as cannot change. */
  private String define(QueryExecution query) throws NotReusable {
    if (!Library.isStock(builder.serializer().getClass())) {
      throw new NotReusable(Purity.USER_CODE.description, builder.serializer().getClass());
    }
    QueryKey key = QueryKey.of(query);
    if (!key.files.isEmpty() || !key.persisted.isEmpty()) {
      throw new NotReusable("a Dataset that is persisted from files, or from another such");
    }
    return key.digest() + builder.storageLevel();
  }

  /**
   * @param clockReads the count before the query was optimized
   */
  static void register(CachedRDDBuilder builder, QueryExecution query, long clockReads) {
    Persisted dataset = new Persisted(builder, query, clockReads);
    synchronized (LIVE) {
      LIVE.put(builder, dataset);
    }
  }

  private static @Nullable Persisted find(CachedRDDBuilder builder) {
    synchronized (LIVE) {
      return LIVE.get(builder);
    }
  }

  static Persisted of(CachedRDDBuilder builder) throws NotReusable {
    Persisted dataset = find(builder);
    if (dataset == null) {
      throw new NotReusable("a persisted Dataset that was refreshed or dropped");
    }
    if (dataset.obstacle != null) {
      throw dataset.obstacle;
    }
    return dataset;
  }

  static void loading(CachedRDDBuilder builder) {
    Persisted dataset = find(builder);
    if (dataset != null) {
      dataset.loadedUnder = Session.settingsOf(SQLConf.get());
      dataset.isOwed = false;
    }
  }

  static void dropped(CachedRDDBuilder builder) {
    synchronized (LIVE) {
      Persisted dataset = LIVE.remove(builder);
      if (dataset != null) {
        dataset.isOwed = false;
      }
    }
  }

  static void forgetAll() {
    synchronized (LIVE) {
      LIVE.clear();
    }
  }

  String state() throws NotReusable {
    Map<String, String> settings = loadedUnder;
    if (settings == null) {
      return definition;
    }
    if (!isOwed) {
      requireLoaded();
    }
    return definition + SettingsDigest.digestOf(settings);
  }

  /** Returns whether a query that was reused under these settings is the one that would load it. */
  boolean owe(Map<String, String> settings) {
    if (loadedUnder != null) {
      return false;
    }
    loadedUnder = settings;
    isOwed = true;
    return true;
  }

  boolean isOwed() {
    return isOwed;
  }

  void requireLoadedAndPure() throws NotReusable {
    requireLoaded();
    if (ClockHooks.reads() != clockReads) {
      throw ClockHooks.wasRead();
    }
  }

  private void requireLoaded() throws NotReusable {
    if (!builder.isCachedColumnBuffersLoaded()) {
      throw new NotReusable("a persisted Dataset that is partly loaded");
    }
  }

  /** Undoes the loading that a late execution has done, if the test had dropped it by then. */
  void unloadIfDropped() {
    if (find(builder) == null) {
      builder.clearCache(/* blocking= */ true);
    }
  }
}
