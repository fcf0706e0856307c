package dev.touchpaper.engine.shortcuts.resultcache;

import dev.touchpaper.core.reflect.Members;
import dev.touchpaper.core.status.Notices;
import dev.touchpaper.engine.reflect.EventReaders;
import dev.touchpaper.engine.reflect.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution$;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * An action whose result was reused, with what it takes to execute it later as it would have been.
 */
final class Skipped {
  private static final ThreadLocal<@Nullable Long> RESERVED_ID = new ThreadLocal<>();
  private static final AtomicLong NEXT_ID =
      (AtomicLong) Members.field(SQLExecution$.MODULE$, "_nextExecutionId");
  private static final AtomicInteger UNHEARD = new AtomicInteger();

  private final String action;
  private final Fetch fetch;
  private final QueryKey key;
  private final Properties localProperties;
  private final List<Persisted> loads = new ArrayList<>();
  private final AtomicBoolean done = new AtomicBoolean();

  /** The status store lists executions by id. */
  private final long executionId = NEXT_ID.getAndIncrement();

  Skipped(String action, Fetch fetch, QueryKey key, SparkContext context) {
    this.action = action;
    this.fetch = fetch;
    this.key = key;
    this.localProperties = (Properties) context.getLocalProperties().clone();
    for (Persisted dataset : key.persisted) {
      if (dataset.owe(key.settings)) {
        loads.add(dataset);
      }
    }
  }

  long size() {
    return key.size();
  }

  boolean owesLoad() {
    return loads.stream().anyMatch(Persisted::isOwed);
  }

  static long executionId(long fresh) {
    Long reserved = RESERVED_ID.get();
    RESERVED_ID.remove();
    return reserved == null ? fresh : reserved;
  }

  /** Whether events are now those of an action that ended before the listeners were added. */
  static boolean isUnheard() {
    return UNHEARD.get() > 0;
  }

  void execute(QueryExecution query) {
    Session session = Session.of(query);
    SparkContext context = session.context();
    if (done.getAndSet(true) || context.isStopped()) {
      return;
    }
    History.Use use = History.take(query);
    Map<String, String> settingsNow = session.settings();
    Properties propertiesNow = context.getLocalProperties();
    boolean hasListeners =
        EventReaders.of(context).isPresent()
            || session.state().listenerManager().listListeners().length > 0;
    UNHEARD.addAndGet(hasListeners ? 1 : 0);
    boolean settingsDiffer = !settingsNow.equals(key.settings);
    try {
      if (settingsDiffer) {
        session.replaceSettings(key.settings);
      }
      context.setLocalProperties(localProperties);
      RESERVED_ID.set(executionId);
      SQLExecution$.MODULE$.withNewExecutionId(
          query, Option.apply(action), () -> fetch.from(query.executedPlan()));
      key.persisted.forEach(Persisted::unloadIfDropped);
      if (!EventReaders.isTheirThread()) {
        context.listenerBus().waitUntilEmpty();
      }
    } catch (TimeoutException ignored) {
      // The status store catches up in its own time, as it does on plain Spark.
    } catch (Exception e) {
      Notices.note("a reused query that a test then looked at could not be executed");
    } finally {
      UNHEARD.addAndGet(hasListeners ? -1 : 0);
      context.setLocalProperties(propertiesNow);
      if (settingsDiffer) {
        session.replaceSettings(settingsNow);
      }
      if (use != null) {
        History.executed(query, use);
      }
    }
  }
}
