package dev.touchpaper.kit;

import static dev.touchpaper.sessions.SessionState.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.touchpaper.sessions.AnySpark;
import dev.touchpaper.sessions.Checkpoint;
import java.net.URLDecoder;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalog.Database;

/**
 * A database on a Spark Connect server that only this session knows, so that a reset never has to
 * guess whose a table is. Dropping deletes whatever an object points at, so anything that a test
 * has pointed out of the database's folder is first pointed back.
 */
final class PrivateDatabase {
  private final SparkSession session;
  private final String id = "touchpaper_" + UUID.randomUUID().toString().replace("-", "");
  private final String name;
  private final String folder;

  /** Creates it, and makes it the current one. */
  PrivateDatabase(SparkSession session) {
    this.session = session;
    name = quote(session.catalog().currentCatalog()) + "." + id;
    session.sql("CREATE DATABASE " + name);
    session.sql("USE " + name);
    folder = currentFolder();
  }

  /** Its tables and views, and the temporary views that Spark lists with them. */
  Checkpoint checkpoint() {
    return Checkpoint.all(
        Checkpoint.ofSet(() -> list("VIEWS"), view -> session.sql("DROP VIEW IF EXISTS " + view)),
        Checkpoint.ofSet(() -> list("TABLES"), this::dropTable));
  }

  void drop() {
    if (session.catalog().databaseExists(name)) {
      list("TABLES").forEach(this::pointBack);
      if (!currentFolder().equals(folder)) {
        session.sql("ALTER DATABASE %s SET LOCATION %s".formatted(name, literal(folder)));
      }
      session.sql("DROP DATABASE " + name + " CASCADE");
    }
  }

  private String currentFolder() {
    return ((Database) AnySpark.call(session.catalog(), "getDatabase", name)).locationUri();
  }

  /** Qualified, since the current database may be another. */
  private List<String> list(String kind) {
    return rows("SHOW %s IN %s".formatted(kind, name))
        .map(row -> (row.getBoolean(2) ? "" : name + ".") + quote(row.getString(1)))
        .toList();
  }

  private void dropTable(String table) {
    pointBack(table);
    session.sql("DROP TABLE IF EXISTS " + table);
  }

  private void pointBack(String table) {
    List<Row> details = rows("DESCRIBE EXTENDED " + table).toList();
    if (valuesOf("Type", details).noneMatch("MANAGED"::equals)) {
      return;
    }
    pointBack(table, details);
    if (valuesOf("Partition Provider", details).anyMatch("Catalog"::equals)
        && valuesOf("# Partition Information", details).findAny().isPresent()) {
      rows("SHOW PARTITIONS " + table)
          .map(row -> "%s PARTITION (%s)".formatted(table, specOf(row.getString(0))))
          .forEach(part -> pointBack(part, rows("DESCRIBE EXTENDED " + part).toList()));
    }
  }

  private void pointBack(String tableOrPartition, List<Row> details) {
    if (valuesOf("Location", details).anyMatch(path -> path.contains("/") && !path.contains(id))) {
      String nowhere = literal(folder + "/" + UUID.randomUUID());
      session.sql("ALTER TABLE %s SET LOCATION %s".formatted(tableOrPartition, nowhere));
    }
  }

  /** Turns a partition's path, such as {@code a=1/b=x%2Fy}, into SQL. */
  private static String specOf(String path) {
    return Stream.of(path.split("/", -1))
        .map(column -> column.split("=", 2))
        .map(parts -> quote(unescape(parts[0])) + " = " + literal(unescape(parts[1])))
        .collect(joining(", "));
  }

  private static String unescape(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }

  private static String literal(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }

  private static Stream<String> valuesOf(String key, List<Row> details) {
    return details.stream().filter(row -> key.equals(row.get(0))).map(row -> row.getString(1));
  }

  private Stream<Row> rows(String query) {
    return session.sql(query).collectAsList().stream();
  }
}
