package dev.touchpaper.engine.recording;

import dev.touchpaper.core.reflect.Members;
import dev.touchpaper.engine.reflect.Scala;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.apache.spark.Dependency;
import org.apache.spark.NarrowDependency;
import org.apache.spark.rdd.MapPartitionsRDD;
import org.apache.spark.rdd.RDD;

/** Records the user's actions, as each ends and on its thread. */
public final class Actions {
  /** By name, since there may be no Spark SQL. */
  private static final String QUERY_END =
      "org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd";

  private Actions() {}

  public static void posted(Object event) {
    if (event.getClass().getName().equals(QUERY_END)) {
      Queries.ended(event);
    }
  }

  public static void jobRan(Object target, Object partitions, Object localProperties) {
    Event event = Spans.leave(target, "action");
    if (!Stages.queryOf((Properties) localProperties).isEmpty()) {
      return;
    }
    RDD<?> rdd = (RDD<?>) target;
    // Each of the jobs of a take() computes other partitions.
    if (Stages.takeSubstantial("")
        && Members.get(partitions, "size").equals(rdd.getNumPartitions())) {
      Set<String> computed = new LinkedHashSet<>();
      addComputed(rdd, computed);
      event.with("results", new ArrayList<>(computed));
    }
    Call.current().describe(event).write();
  }

  /** It stops at a shuffle as at a cache, since Spark keeps an RDD's shuffle files. */
  private static void addComputed(RDD<?> rdd, Set<String> computed) {
    if (rdd.getStorageLevel().isValid()
        || (rdd instanceof MapPartitionsRDD
            && !computed.add("RDD " + Contexts.idOfRdd(rdd.id())))) {
      return;
    }
    List<?> dependencies = Scala.list(rdd, "dependencies", Dependency.class);
    for (Object dependency : dependencies) {
      if (dependency instanceof NarrowDependency<?> narrow) {
        addComputed(narrow.rdd(), computed);
      }
    }
  }
}
