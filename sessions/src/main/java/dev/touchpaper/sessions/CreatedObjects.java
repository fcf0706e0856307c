package dev.touchpaper.sessions;

import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.CreateDatabaseEvent;
import org.apache.spark.sql.catalyst.catalog.CreateDatabasePreEvent;
import org.apache.spark.sql.catalyst.catalog.CreateFunctionEvent;
import org.apache.spark.sql.catalyst.catalog.CreateTableEvent;
import org.apache.spark.sql.catalyst.catalog.CreateTablePreEvent;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogEvent;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogEventListener;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogWithListener;
import org.apache.spark.sql.catalyst.catalog.RenameTableEvent;

/**
 * The databases, tables and permanent functions that this JVM has created. A metastore may be
 * shared, so comparing two listings of it could drop what someone else made in between.
 */
final class CreatedObjects implements ExternalCatalogEventListener {
  private enum Kind {
    DATABASE,
    TABLE,
    FUNCTION
  }

  private record Name(Kind kind, String database, String name) {}

  /** Compared by identity: a table that a test drops and creates again is the test's. */
  private static final class Created {
    volatile Name name;

    Created(Name name) {
      this.name = name;
    }
  }

  private final SparkSession session;
  private final ExternalCatalogWithListener catalog;
  private final Deque<Created> newestFirst = new ConcurrentLinkedDeque<>();

  /** Spark announces a creation even when IF NOT EXISTS made it do nothing. */
  private final Set<Name> absentBeforeCreation = ConcurrentHashMap.newKeySet();

  private CreatedObjects(SparkSession session) {
    this.session = session;
    catalog = session.sharedState().externalCatalog();
  }

  static CreatedObjects watch(SparkSession session) {
    CreatedObjects objects = new CreatedObjects(session);
    objects.catalog.addListener(objects);
    return objects;
  }

  @Override
  public void onEvent(ExternalCatalogEvent event) {
    if (event instanceof CreateDatabasePreEvent e) {
      beforeCreation(new Name(Kind.DATABASE, e.database(), ""));
    } else if (event instanceof CreateTablePreEvent e) {
      beforeCreation(new Name(Kind.TABLE, e.database(), e.name()));
    } else if (event instanceof CreateDatabaseEvent e) {
      afterCreation(new Name(Kind.DATABASE, e.database(), ""));
    } else if (event instanceof CreateTableEvent e) {
      afterCreation(new Name(Kind.TABLE, e.database(), e.name()));
    } else if (event instanceof CreateFunctionEvent e) {
      newestFirst.push(new Created(new Name(Kind.FUNCTION, e.database(), e.name())));
    } else if (event instanceof RenameTableEvent e) {
      Name old = new Name(Kind.TABLE, e.database(), e.name());
      newestFirst.stream()
          .filter(created -> created.name.equals(old))
          .forEach(created -> created.name = new Name(Kind.TABLE, e.database(), e.newName()));
    }
  }

  Checkpoint checkpoint() {
    return Checkpoint.ofSet(() -> List.copyOf(newestFirst), this::drop);
  }

  private void beforeCreation(Name name) {
    if (exists(name)) {
      absentBeforeCreation.remove(name);
    } else {
      absentBeforeCreation.add(name);
    }
  }

  private void afterCreation(Name name) {
    if (absentBeforeCreation.remove(name)) {
      newestFirst.push(new Created(name));
    }
  }

  private boolean exists(Name name) {
    return catalog.databaseExists(name.database())
        && switch (name.kind()) {
          case DATABASE -> true;
          case TABLE -> catalog.tableExists(name.database(), name.name());
          case FUNCTION -> catalog.functionExists(name.database(), name.name());
        };
  }

  /** Through SQL, so that caches are invalidated and a format such as Delta cleans up too. */
  private void drop(Created created) {
    newestFirst.remove(created);
    Name name = created.name;
    if (!exists(name)) {
      return;
    }
    String database = "spark_catalog." + SessionState.quote(name.database());
    String member = database + "." + SessionState.quote(name.name());
    session.sql(
        switch (name.kind()) {
          case DATABASE -> "DROP DATABASE " + database + " CASCADE";
          case TABLE -> (isView(name) ? "DROP VIEW " : "DROP TABLE ") + member;
          case FUNCTION -> "DROP FUNCTION " + member;
        });
  }

  private boolean isView(Name name) {
    return catalog
        .getTable(name.database(), name.name())
        .tableType()
        .equals(CatalogTableType.VIEW());
  }
}
