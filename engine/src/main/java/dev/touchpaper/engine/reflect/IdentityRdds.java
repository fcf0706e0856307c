package dev.touchpaper.engine.reflect;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.rdd.RDD;

/**
 * The running context's Python RDDs that are known to return their parent's rows as they are. They
 * go by id, since a task has a copy of its RDD.
 */
public final class IdentityRdds {
  private static final Set<Integer> IDS = ConcurrentHashMap.newKeySet();

  private IdentityRdds() {}

  public static void add(RDD<?> rdd) {
    IDS.add(rdd.id());
  }

  public static boolean contains(RDD<?> rdd) {
    return IDS.contains(rdd.id());
  }

  public static void clear() {
    IDS.clear();
  }
}
