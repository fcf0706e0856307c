package dev.touchpaper.engine.reflect;

import dev.touchpaper.engine.support.Library;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerInterface;

/** Who, beside Spark's own bookkeeping, gets the events of a context's queries. */
public final class EventReaders {
  /** What these keep can be read only through methods that the shortcuts hook. */
  private static final Set<String> BOOKKEEPERS =
      Set.of(
          "AppStatusListener",
          "SQLAppStatusListener",
          "HeartbeatReceiver",
          "ExecutionListenerBus",
          "StreamingQueryListenerBus");

  private static final Set<String> EVENTS_OF_NO_QUERY =
      Set.of(
          "onApplicationStart",
          "onApplicationEnd",
          "onEnvironmentUpdate",
          "onExecutorAdded",
          "onExecutorRemoved",
          "onBlockManagerAdded",
          "onBlockManagerRemoved");

  private static final ClassValue<Boolean> SEES_QUERIES =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          if (Library.contains(type) && BOOKKEEPERS.contains(type.getSimpleName())) {
            return false;
          }
          return Stream.of(SparkListenerInterface.class.getMethods())
              .anyMatch(event -> !EVENTS_OF_NO_QUERY.contains(event.getName()) && has(type, event));
        }
      };

  private EventReaders() {}

  /** Whether this thread delivers events to listeners. */
  public static boolean isTheirThread() {
    return Thread.currentThread().getName().startsWith("spark-listener-group");
  }

  /** Names one of them, if there is any. An event log is written by a listener. */
  public static Optional<String> of(SparkContext context) {
    if (context.ui().isDefined()) {
      return Optional.of("the web UI");
    }
    for (SparkListenerInterface listener : context.listenerBus().listeners()) {
      if (SEES_QUERIES.get(listener.getClass())) {
        return Optional.of("a listener, " + listener.getClass().getName());
      }
    }
    return Optional.empty();
  }

  private static boolean has(Class<?> listener, Method event) {
    try {
      Method own = listener.getMethod(event.getName(), event.getParameterTypes());
      return own.getDeclaringClass() != SparkListener.class;
    } catch (NoSuchMethodException | LinkageError e) {
      return true;
    }
  }
}
