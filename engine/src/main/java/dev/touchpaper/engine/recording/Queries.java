package dev.touchpaper.engine.recording;

import dev.touchpaper.engine.reflect.Session;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;

/** Records an action on a Dataset. */
final class Queries {
  private Queries() {}

  static void ended(Object posted) {
    SparkListenerSQLExecutionEnd end = (SparkListenerSQLExecutionEnd) posted;
    QueryExecution execution = end.qe();
    String query = String.valueOf(end.executionId());
    if (execution == null || !query.equals(rootOf(execution))) {
      return;
    }
    Call call = Call.current();
    Event event =
        call.describe(Event.since(Event.now() - end.duration() / 1000, "action"))
            .with("query", query);
    QueryTally.takeObstacle().ifPresent(reason -> event.with("notReusable", reason));
    boolean substantial = Stages.takeSubstantial(query);
    // A query that failed may not have its plans, and asking would make them.
    if (end.executionFailure().isEmpty()) {
      event.with("datasets", Plans.identities(execution.analyzed()));
      Plans.written(execution.analyzed()).ifPresent(rows -> event.with("id", rows));
      if (substantial) {
        event.with("results", Plans.costlyResults(execution.withCachedData()));
      }
    }
    event.write();
  }

  private static String rootOf(QueryExecution execution) {
    return Session.of(execution).context().getLocalProperty(Stages.ROOT_EXECUTION);
  }
}
