package dev.touchpaper.engine.shortcuts.resultcache;

import dev.touchpaper.core.reflect.Members;
import dev.touchpaper.engine.reflect.EventReaders;
import dev.touchpaper.engine.reflect.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.logging.log4j.LogManager;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.util.QueryExecutionListener;

/** Looks for anybody who could see a query run, or could stop it. */
final class Watchers {
  private static final String LOG4J = "org.apache.logging.log4j.core.";

  /** Tests read what is logged through other appenders than these. */
  private static final Set<String> PLAIN_APPENDERS =
      Set.of(
          LOG4J + "appender.ConsoleAppender",
          LOG4J + "appender.FileAppender",
          LOG4J + "appender.NullAppender",
          LOG4J + "appender.RandomAccessFileAppender",
          LOG4J + "appender.RollingFileAppender",
          LOG4J + "appender.RollingRandomAccessFileAppender");

  private Watchers() {}

  static void requireNone(Session session) throws NotReusable {
    SparkContext context = session.context();
    if (context.isStopped() || Thread.currentThread().isInterrupted()) {
      throw new NotReusable("a stopped context or an interrupted thread");
    }
    // Jobs are looked up and cancelled by these.
    for (String property : List.of("spark.jobGroup.id", "spark.job.tags")) {
      String value = context.getLocalProperty(property);
      if (value != null && !value.isEmpty()) {
        throw new NotReusable("a job group or tag");
      }
    }
    Optional<String> reader = EventReaders.of(context);
    if (reader.isPresent()) {
      throw new NotReusable(reader.get());
    }
    for (QueryExecutionListener listener : session.state().listenerManager().listListeners()) {
      // This one has nothing to do for a plan without observed metrics.
      if (!listener.getClass().getName().contains(".sql.classic.ObservationManager$")) {
        throw new NotReusable("a listener, " + listener.getClass().getName());
      }
    }
    for (Object appender : appenders()) {
      if (!PLAIN_APPENDERS.contains(appender.getClass().getName())) {
        throw new NotReusable("a log appender", appender.getClass());
      }
    }
  }

  /** By name, since a project may have replaced Log4j's core. */
  private static List<Object> appenders() {
    Object logging = LogManager.getContext(/* currentContext= */ false);
    List<Object> appenders = new ArrayList<>();
    if (logging.getClass().getName().startsWith(LOG4J)) {
      Object configuration = Members.get(logging, "getConfiguration");
      List<Object> loggers = valuesOf(Members.get(configuration, "getLoggers"));
      loggers.add(Members.get(configuration, "getRootLogger"));
      loggers.forEach(logger -> appenders.addAll(valuesOf(Members.get(logger, "getAppenders"))));
    }
    return appenders;
  }

  private static List<Object> valuesOf(Object map) {
    return new ArrayList<>(((Map<?, ?>) map).values());
  }
}
