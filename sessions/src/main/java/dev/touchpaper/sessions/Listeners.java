package dev.touchpaper.sessions;

import java.util.List;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListenerInterface;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.util.ExecutionListenerManager;

/** The listeners of a driver's context and of a session's queries. */
final class Listeners {
  private static final long DELIVERY_MILLIS = 10_000;

  private Listeners() {}

  static Checkpoint checkpoint(SparkSession session) {
    SparkContext context = session.sparkContext();
    ExecutionListenerManager queries = session.listenerManager();
    deliverEarlierEvents(context);
    return Checkpoint.all(
        Checkpoint.ofInstances(
            () -> List.of(queries.listListeners()), queries::register, queries::unregister),
        Checkpoint.ofInstances(
            () -> context.listenerBus().listeners().stream().filter(l -> !isSqls(l)).toList(),
            context::addSparkListener,
            context::removeSparkListener));
  }

  /** A listener that the coming test adds would otherwise hear the end of the last one. */
  private static void deliverEarlierEvents(SparkContext context) {
    try {
      context.listenerBus().waitUntilEmpty(DELIVERY_MILLIS);
    } catch (TimeoutException ignored) {
      // A stream that a class keeps running may never leave the queues empty.
    }
  }

  /** Spark SQL adds its own on first use, and needs them for as long as the session lasts. */
  private static boolean isSqls(SparkListenerInterface listener) {
    return listener.getClass().getName().startsWith("org.apache.spark.sql.");
  }
}
