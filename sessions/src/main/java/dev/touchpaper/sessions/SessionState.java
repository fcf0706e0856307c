package dev.touchpaper.sessions;

import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalog.Catalog;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryManager;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The state that Spark's public API reaches, and so is reset alike with and without Connect. */
public final class SessionState {
  private SessionState() {}

  /** Streams come first, since a running one may go on changing the rest. */
  public static Checkpoint checkpoint(SparkSession session) {
    return Checkpoint.all(
        streams(session.streams()), settings(session), namespace(session.catalog()));
  }

  public static Checkpoint settings(SparkSession session) {
    return Checkpoint.ofMap(
        () ->
            AnySpark.<Tuple2<String, String>>list(session.conf().getAll()).stream()
                .collect(Collectors.toMap(Tuple2::_1, Tuple2::_2)),
        session.conf()::set,
        session.conf()::unset);
  }

  public static String quote(String identifier) {
    return "`" + identifier.replace("`", "``") + "`";
  }

  private static Checkpoint streams(StreamingQueryManager streams) {
    return Checkpoint.all(
        Checkpoint.ofSet(
            () -> Stream.of(streams.active()).map(StreamingQuery::id).toList(),
            id -> stop(streams.get(id))),
        Checkpoint.ofInstances(
            () -> List.of(streams.listListeners()), streams::addListener, streams::removeListener),
        streams::resetTerminated);
  }

  private static void stop(@Nullable StreamingQuery query) {
    try {
      if (query != null) {
        query.stop();
      }
    } catch (TimeoutException e) {
      throw new IllegalStateException("A stream that the test left running does not stop.", e);
    }
  }

  public static Checkpoint namespace(Catalog catalog) {
    String currentCatalog = catalog.currentCatalog();
    String currentDatabase = catalog.currentDatabase();
    return () -> {
      if (!catalog.currentCatalog().equals(currentCatalog)) {
        catalog.setCurrentCatalog(currentCatalog);
      }
      if (!catalog.currentDatabase().equals(currentDatabase)) {
        AnySpark.call(catalog, "setCurrentDatabase", currentDatabase);
      }
    };
  }
}
