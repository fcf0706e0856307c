package dev.touchpaper.sessions;

import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;
import scala.collection.mutable.HashMap;

/** What a test can add to a session, and Spark has no public means to list or to take away. */
final class Registrations {
  private static final boolean IS_SPARK_4 = AnySpark.has("org.apache.spark.sql.classic.Dataset");

  private Registrations() {}

  static Checkpoint checkpoint(SparkSession session) {
    Object catalogManager = AnySpark.call(session.sessionState(), "catalogManager");
    Checkpoint onAnySpark =
        Checkpoint.all(
            catalogs(session, catalogManager),
            variable(session.experimental(), "extraStrategies"),
            variable(session.experimental(), "extraOptimizations"));
    return IS_SPARK_4
        ? Checkpoint.all(
            onAnySpark, sqlVariables(catalogManager), dataSources(session), tags(session))
        : onAnySpark;
  }

  /** Spark keeps a catalog that it has loaded, whatever becomes of the settings that define it. */
  private static Checkpoint catalogs(SparkSession session, Object catalogManager) {
    HashMap<String, Object> loaded = AnySpark.field(catalogManager, "catalogs");
    return Checkpoint.ofSet(
        () -> copyOf(loaded).keySet(),
        name -> {
          if (!session.conf().contains("spark.sql.catalog." + name)) {
            loaded.remove(name);
          }
        });
  }

  private static Checkpoint variable(Object owner, String name) {
    Object before = AnySpark.call(owner, name);
    return () -> AnySpark.call(owner, name + "_$eq", before);
  }

  private static Checkpoint sqlVariables(Object catalogManager) {
    HashMap<String, Object> variables =
        AnySpark.field(AnySpark.call(catalogManager, "tempVariableManager"), "variables");
    return Checkpoint.<String, Object>ofMap(
        () -> copyOf(variables), variables::put, variables::remove);
  }

  /** Those written in Python. */
  private static Checkpoint dataSources(SparkSession session) {
    Object manager = AnySpark.call(session.sessionState(), "dataSourceManager");
    Map<String, Object> sources = AnySpark.field(manager, "runtimeDataSourceBuilders");
    return Checkpoint.<String, Object>ofMap(
        () -> Map.copyOf(sources), sources::put, sources::remove);
  }

  private static Checkpoint tags(SparkSession session) {
    return Checkpoint.ofSet(
        () -> AnySpark.<String>list(AnySpark.call(session, "getTags")),
        tag -> AnySpark.call(session, "removeTag", tag));
  }

  private static Map<String, Object> copyOf(HashMap<String, Object> map) {
    return AnySpark.<Tuple2<String, Object>>list(map).stream()
        .collect(Collectors.toMap(Tuple2::_1, Tuple2::_2));
  }
}
