package dev.touchpaper.sessions;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogDatabase;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.DropDatabaseEvent;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogWithListener;
import org.apache.spark.sql.catalyst.catalog.InMemoryCatalog;
import scala.Function0;
import scala.Option;

/**
 * Drops objects from the session catalog, and deletes no folder but the one that was made for each.
 * Spark's own DROP deletes whatever a database, a managed table or its partitions point at.
 */
final class Metastore {
  enum Kind {
    DATABASE,
    TABLE,
    FUNCTION
  }

  record Name(Kind kind, String database, String name) {
    /** Whether the other is this object, or one inside it. */
    boolean contains(Name other) {
      return kind == Kind.DATABASE ? database.equals(other.database) : equals(other);
    }

    String sql() {
      String qualified = "spark_catalog." + SessionState.quote(database);
      return kind == Kind.DATABASE ? qualified : qualified + "." + SessionState.quote(name);
    }
  }

  private final SparkSession session;
  private final ExternalCatalogWithListener catalog;

  Metastore(SparkSession session) {
    this.session = session;
    catalog = session.sharedState().externalCatalog();
  }

  boolean has(Name name) {
    return catalog.databaseExists(name.database())
        && switch (name.kind()) {
          case DATABASE -> true;
          case TABLE -> catalog.tableExists(name.database(), name.name());
          case FUNCTION -> catalog.functionExists(name.database(), name.name());
        };
  }

  /** The tables and functions of a database. Nothing else has members. */
  List<Name> membersOf(Name name) {
    if (name.kind() != Kind.DATABASE) {
      return List.of();
    }
    return Stream.concat(
            list(Kind.TABLE, "listTables", name.database()),
            list(Kind.FUNCTION, "listFunctions", name.database()))
        .toList();
  }

  private Stream<Name> list(Kind kind, String method, String database) {
    return AnySpark.<String>list(AnySpark.call(catalog, method, database, "*")).stream()
        .map(name -> new Name(kind, database, name));
  }

  /**
   * The folder of an object that has just been created, if nothing in it can be older. Spark checks
   * that for a managed table, and not for a database.
   */
  Optional<URI> folderMadeFor(Name name) {
    return switch (name.kind()) {
      case DATABASE ->
          Optional.of(catalog.getDatabase(name.database()).locationUri())
              .filter(folder -> new Path(folder).getName().equals(name.database() + ".db"))
              .filter(this::isEmpty);
      case TABLE ->
          Optional.of(catalog.getTable(name.database(), name.name()))
              .filter(table -> table.tableType().equals(CatalogTableType.MANAGED()))
              .map(CatalogTable::location);
      case FUNCTION -> Optional.empty();
    };
  }

  /** Through SQL, so that caches are invalidated and a format such as Delta cleans up too. */
  void drop(Name name, Optional<URI> ownFolder) {
    if (has(name)) {
      switch (name.kind()) {
        case DATABASE -> dropDatabase(name, ownFolder);
        case TABLE -> dropTable(name, ownFolder);
        case FUNCTION -> session.sql("DROP FUNCTION " + name.sql());
      }
    }
  }

  private void dropTable(Name name, Optional<URI> ownFolder) {
    CatalogTable table = catalog.getTable(name.database(), name.name());
    boolean pointsElsewhere =
        table.tableType().equals(CatalogTableType.MANAGED())
            && ownFolder.filter(own -> foldersOf(table).allMatch(f -> isIn(own, f))).isEmpty();
    if (pointsElsewhere) {
      catalog.alterTable(AnySpark.copy(table, table.tableType(), CatalogTableType.EXTERNAL()));
    }
    boolean isView = table.tableType().equals(CatalogTableType.VIEW());
    session.sql((isView ? "DROP VIEW " : "DROP TABLE ") + name.sql());
    if (pointsElsewhere) {
      ownFolder.ifPresent(this::delete);
    }
  }

  private Stream<URI> foldersOf(CatalogTable table) {
    List<CatalogTablePartition> partitions =
        table.partitionSchema().fields().length == 0
            ? List.of()
            : AnySpark.list(
                AnySpark.call(
                    catalog,
                    "listPartitions",
                    table.database(),
                    table.identifier().table(),
                    Option.empty()));
    return Stream.concat(
        Stream.of(table.location()), partitions.stream().map(CatalogTablePartition::location));
  }

  private static boolean isIn(URI parent, URI folder) {
    return (new Path(folder) + "/").startsWith(new Path(parent) + "/");
  }

  /** One that someone else has put something in stays. */
  private void dropDatabase(Name name, Optional<URI> ownFolder) {
    if (!membersOf(name).isEmpty()) {
      return;
    }
    CatalogDatabase database = catalog.getDatabase(name.database());
    if (ownFolder.equals(Optional.of(database.locationUri()))) {
      session.sql("DROP DATABASE " + name.sql());
      return;
    }
    if (catalog.unwrapped() instanceof InMemoryCatalog) {
      URI nowhere =
          new Path(new Path(database.locationUri()), UUID.randomUUID().toString()).toUri();
      catalog.alterDatabase(AnySpark.copy(database, database.locationUri(), nowhere));
      session.sql("DROP DATABASE " + name.sql());
    } else {
      dropFromHiveAlone(name.database());
    }
    ownFolder.ifPresent(this::delete);
  }

  /** Hive 2 cannot move a database, but its own client can be told to leave the files. */
  private void dropFromHiveAlone(String database) {
    Function0<Object> drop =
        () -> {
          try {
            ClassLoader hives = Thread.currentThread().getContextClassLoader();
            Class<?> client = hives.loadClass("org.apache.hadoop.hive.ql.metadata.Hive");
            return AnySpark.call(
                client.getMethod("get").invoke(null),
                "dropDatabase",
                database,
                /* deleteData */ false,
                /* ignoreUnknownDb */ true);
          } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot drop the database " + database, e);
          }
        };
    AnySpark.call(AnySpark.call(catalog.unwrapped(), "client"), "withHiveState", drop);
    catalog.postToAll(new DropDatabaseEvent(database));
  }

  private boolean isEmpty(URI folder) {
    try {
      return fileSystemOf(folder).listStatus(new Path(folder)).length == 0;
    } catch (IOException e) {
      return false; // What cannot be listed cannot be shown to be empty.
    }
  }

  private void delete(URI folder) {
    try {
      fileSystemOf(folder).delete(new Path(folder), /* recursive= */ true);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot delete " + folder.getPath(), e);
    }
  }

  private FileSystem fileSystemOf(URI folder) throws IOException {
    return new Path(folder).getFileSystem(session.sessionState().newHadoopConf());
  }
}
