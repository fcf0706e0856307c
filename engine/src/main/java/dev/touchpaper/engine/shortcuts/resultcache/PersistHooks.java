package dev.touchpaper.engine.shortcuts.resultcache;

import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Self;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.columnar.CachedRDDBuilder;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;

/** Follows persisted Datasets, and loads one before anything could see that it is not loaded. */
public final class PersistHooks {
  private static final String COLUMNAR = "org.apache.spark.sql.execution.columnar.";
  private static final String PERSIST =
      COLUMNAR + "InMemoryRelation$#apply(Lorg/apache/spark/storage/StorageLevel;";

  private static final ThreadLocal<Long> CLOCK_READS = ThreadLocal.withInitial(() -> -1L);

  private PersistHooks() {}

  @Before(PERSIST)
  public static void persisting() {
    CLOCK_READS.set(ClockHooks.reads());
  }

  @After(PERSIST)
  public static InMemoryRelation persisted(
      InMemoryRelation relation, @Arg(1) QueryExecution query) {
    if (ActionHooks.isOn()) {
      Persisted.register(relation.cacheBuilder(), query, CLOCK_READS.get());
    }
    return relation;
  }

  @Before(COLUMNAR + "CachedRDDBuilder#buildBuffers(")
  public static void loading(@Self CachedRDDBuilder builder) {
    Persisted.loading(builder);
  }

  @Before(COLUMNAR + "CachedRDDBuilder#clearCache(")
  public static void dropped(@Self CachedRDDBuilder builder) {
    Persisted.dropped(builder);
  }

  /**
   * The builder's own methods would be too late, since they hold a lock that a query's other
   * threads need. A new listener must not hear of a query that ended before it came.
   */
  @Before({
    "org.apache.spark.sql.execution.QueryExecution#optimizedPlan()",
    "org.apache.spark.sql.execution.CacheManager#recacheByCondition(",
    "org.apache.spark.sql.util.ExecutionListenerManager#register(",
    "org.apache.spark.SparkContext#addSparkListener(",
    "org.apache.spark.SparkContext#getPersistentRDDs(",
    "org.apache.spark.SparkContext#getRDDStorageInfo(",
    "org.apache.spark.SparkContext#getExecutorMemoryStatus(",
    "org.apache.spark.status.AppStatusStore#rddList("
  })
  public static void storageRead() {
    History.loadPersisted();
  }
}
