package dev.touchpaper.engine.recording;

import dev.touchpaper.engine.reflect.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.RDDInfo;

/** Records the user's calls of {@code persist}, and tells which caches a stage uses. */
public final class Caches {
  /** Spark persists for its own ends too, in MLlib for one. */
  private static final Set<String> REQUESTS = Set.of("persist", "cache", "cacheTable");

  private Caches() {}

  /** The argument is an RDD, or what builds the cache of a Dataset. */
  public static void persisted(Object cache) {
    Call call = Call.current();
    if (REQUESTS.contains(call.method())) {
      call.describe(Event.since(Event.now(), "persist")).with("id", idOf(cache)).write();
    }
  }

  public static void continued(Object cache, Object successor) {
    new Event("alias").with("id", idOf(successor)).with("name", idOf(cache)).write();
  }

  private static String idOf(Object cache) {
    return cache instanceof RDD<?> rdd
        ? Contexts.idOfRdd(rdd.id())
        : "dataset-" + System.identityHashCode(cache);
  }

  /** The persisted RDDs among a stage's, each as often as another of them reads it. */
  static List<String> readAmong(List<RDDInfo> rdds) {
    List<String> reads = new ArrayList<>();
    for (RDDInfo cached : rdds) {
      if (cached.storageLevel().isValid()) {
        for (RDDInfo reader : rdds) {
          if (Scala.list(reader, "parentIds", Integer.class).contains(cached.id())) {
            reads.add(Contexts.idOfRdd(cached.id()));
          }
        }
      }
    }
    return reads;
  }
}
