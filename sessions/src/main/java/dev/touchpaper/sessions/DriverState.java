package dev.touchpaper.sessions;

import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistryBase;
import org.apache.spark.sql.catalyst.catalog.GlobalTempViewManager;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.catalog.TemporaryViewRelation;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.columnar.CachedBatch;
import org.apache.spark.sql.execution.CacheManager;
import org.apache.spark.sql.execution.CachedData;
import org.apache.spark.sql.functions;
import scala.Option;

/**
 * The state inside a driver, read from Spark's own registries. The Catalog API runs a query for
 * each question, cannot put back a view or function that was replaced, and does not list the cache.
 */
public final class DriverState {
  private final SparkSession session;
  private final JavaSparkContext context;

  public DriverState(SparkSession session, JavaSparkContext context) {
    this.session = session;
    this.context = context;
  }

  public Checkpoint checkpoint() {
    return Checkpoint.all(
        Listeners.checkpoint(session),
        cachedQueries(),
        persistedRdds(),
        views(),
        globalViews(),
        CreatedObjects.checkpoint(session),
        functions(session.sessionState().functionRegistry()),
        functions(session.sessionState().tableFunctionRegistry()),
        Registrations.checkpoint(session),
        checkpointFolder(),
        hadoopSettings(),
        localProperties());
  }

  private Checkpoint cachedQueries() {
    CacheManager cache = session.sharedState().cacheManager();
    return Checkpoint.ofSet(
        () ->
            AnySpark.<CachedData>list(AnySpark.field(cache, "cachedData")).stream()
                .map(CachedData::plan)
                .toList(),
        (LogicalPlan plan) ->
            AnySpark.call(
                cache, "uncacheQuery", session, plan, /* cascade */ false, /* blocking */ false));
  }

  /**
   * Leaves out cached queries' RDDs: those of a class appear when a test first runs the query. It
   * does not ask {@code getPersistentRDDs}, which has the engine execute the queries whose results
   * it reused.
   */
  private Checkpoint persistedRdds() {
    return Checkpoint.ofSet(
        () ->
            AnySpark.<RDD<?>>list(context.sc().persistentRdds().values()).stream()
                .filter(rdd ->
                    !CachedBatch.class.isAssignableFrom(rdd.elementClassTag().runtimeClass()))
                .toList(),
        rdd -> rdd.unpersist(/* blocking= */ false));
  }

  private Checkpoint views() {
    SessionCatalog catalog = session.sessionState().catalog();
    return Checkpoint.<String, TemporaryViewRelation>ofMap(
        () ->
            index(
                AnySpark.call(catalog, "getTempViewNames"),
                name -> catalog.getRawTempView(name).get()),
        (name, view) -> catalog.createTempView(name, view, /* overrideIfExists= */ true),
        catalog::dropTempView);
  }

  private Checkpoint globalViews() {
    GlobalTempViewManager views = session.sharedState().globalTempViewManager();
    return Checkpoint.<String, TemporaryViewRelation>ofMap(
        () -> index(AnySpark.call(views, "listViewNames", "*"), name -> views.get(name).get()),
        (name, view) -> views.create(name, view, /* overrideIfExists= */ true),
        views::remove);
  }

  /** Built-in functions are included, since a test may register its own under such a name. */
  private static Checkpoint functions(FunctionRegistryBase<?> registry) {
    record Definition(ExpressionInfo info, Object builder) {}
    return Checkpoint.<FunctionIdentifier, Definition>ofMap(
        () ->
            index(
                AnySpark.call(registry, "listFunction"),
                name ->
                    new Definition(
                        registry.lookupFunction(name).get(),
                        registry.lookupFunctionBuilder(name).get())),
        (name, was) -> AnySpark.call(registry, "registerFunction", name, was.info(), was.builder()),
        registry::dropFunction);
  }

  private Checkpoint checkpointFolder() {
    Option<String> before = context.sc().checkpointDir();
    return () -> context.sc().checkpointDir_$eq(before);
  }

  private Checkpoint hadoopSettings() {
    Configuration hadoop = context.hadoopConfiguration();
    return Checkpoint.<String, String>ofMap(
        () -> {
          Map<String, String> settings = new HashMap<>();
          hadoop.forEach(entry -> settings.put(entry.getKey(), entry.getValue()));
          return settings;
        },
        hadoop::set,
        hadoop::unset);
  }

  private Checkpoint localProperties() {
    Properties before = (Properties) context.sc().getLocalProperties().clone();
    return () -> context.sc().setLocalProperties(before);
  }

  private static <K, V> Map<K, V> index(Object keys, Function<K, V> lookUp) {
    return AnySpark.<K>list(keys).stream().collect(Collectors.toMap(key -> key, lookUp));
  }
}
