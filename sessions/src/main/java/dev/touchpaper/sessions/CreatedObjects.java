package dev.touchpaper.sessions;

import dev.touchpaper.sessions.Metastore.Kind;
import dev.touchpaper.sessions.Metastore.Name;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CreateDatabaseEvent;
import org.apache.spark.sql.catalyst.catalog.CreateDatabasePreEvent;
import org.apache.spark.sql.catalyst.catalog.CreateFunctionEvent;
import org.apache.spark.sql.catalyst.catalog.CreateFunctionPreEvent;
import org.apache.spark.sql.catalyst.catalog.CreateTableEvent;
import org.apache.spark.sql.catalyst.catalog.CreateTablePreEvent;
import org.apache.spark.sql.catalyst.catalog.DatabaseEvent;
import org.apache.spark.sql.catalyst.catalog.DropDatabaseEvent;
import org.apache.spark.sql.catalyst.catalog.DropDatabasePreEvent;
import org.apache.spark.sql.catalyst.catalog.DropFunctionEvent;
import org.apache.spark.sql.catalyst.catalog.DropFunctionPreEvent;
import org.apache.spark.sql.catalyst.catalog.DropTableEvent;
import org.apache.spark.sql.catalyst.catalog.DropTablePreEvent;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogEvent;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogEventListener;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogWithListener;
import org.apache.spark.sql.catalyst.catalog.FunctionEvent;
import org.apache.spark.sql.catalyst.catalog.RenameTableEvent;
import org.apache.spark.sql.catalyst.catalog.RenameTablePreEvent;
import org.apache.spark.sql.catalyst.catalog.TableEvent;

/**
 * The databases, tables and permanent functions that this JVM has created since a checkpoint. A
 * metastore may be shared, so comparing two listings of it could drop what someone else made in
 * between.
 */
final class CreatedObjects implements ExternalCatalogEventListener {
  private final Metastore metastore;

  /** Oldest first, each with the folder that was made for it, if one was. */
  private final Map<Name, Optional<URI>> created = new LinkedHashMap<>();

  /** Names that were in use at the checkpoint. Spark overwrites by dropping and creating again. */
  private final Set<Name> inUseBefore = new HashSet<>();

  /** Spark announces a creation even when IF NOT EXISTS made it do nothing. */
  private final Set<Name> absentBeforeCreation = new HashSet<>();

  private CreatedObjects(Metastore metastore) {
    this.metastore = metastore;
  }

  static Checkpoint checkpoint(SparkSession session) {
    ExternalCatalogWithListener catalog = session.sharedState().externalCatalog();
    CreatedObjects objects = new CreatedObjects(new Metastore(session));
    catalog.addListener(objects);
    return () -> {
      catalog.removeListener(objects);
      objects.dropAll().restore();
    };
  }

  @Override
  public synchronized void onEvent(ExternalCatalogEvent event) {
    if (event instanceof CreateDatabasePreEvent
        || event instanceof CreateTablePreEvent
        || event instanceof CreateFunctionPreEvent) {
      beforeCreation(nameIn(event));
    } else if (event instanceof CreateDatabaseEvent
        || event instanceof CreateTableEvent
        || event instanceof CreateFunctionEvent) {
      afterCreation(nameIn(event));
    } else if (event instanceof DropDatabasePreEvent
        || event instanceof DropTablePreEvent
        || event instanceof DropFunctionPreEvent) {
      beforeRemoval(nameIn(event));
    } else if (event instanceof DropDatabaseEvent
        || event instanceof DropTableEvent
        || event instanceof DropFunctionEvent) {
      created.keySet().removeIf(nameIn(event)::contains);
    } else if (event instanceof RenameTablePreEvent) {
      beforeRenaming(nameIn(event));
    } else if (event instanceof RenameTableEvent e) {
      afterRenaming(nameIn(event), new Name(Kind.TABLE, e.database(), e.newName()));
    }
  }

  private static Name nameIn(ExternalCatalogEvent event) {
    if (event instanceof TableEvent e) {
      return new Name(Kind.TABLE, e.database(), e.name());
    } else if (event instanceof FunctionEvent e) {
      return new Name(Kind.FUNCTION, e.database(), e.name());
    }
    return new Name(Kind.DATABASE, ((DatabaseEvent) event).database(), "");
  }

  private void beforeCreation(Name name) {
    if (metastore.has(name)) {
      absentBeforeCreation.remove(name);
    } else {
      absentBeforeCreation.add(name);
    }
  }

  private void afterCreation(Name name) {
    if (absentBeforeCreation.remove(name) && !inUseBefore.contains(name)) {
      created.put(name, metastore.folderMadeFor(name));
    }
  }

  private void beforeRemoval(Name name) {
    if (!created.containsKey(name) && metastore.has(name)) {
      inUseBefore.add(name);
      metastore.membersOf(name).stream()
          .filter(member -> !created.containsKey(member))
          .forEach(inUseBefore::add);
    }
  }

  /** Renaming moves a managed table's folder, even one that the table was only pointed at. */
  private void beforeRenaming(Name table) {
    beforeRemoval(table);
    created.computeIfPresent(
        table, (name, own) -> own.equals(metastore.folderMadeFor(name)) ? own : Optional.empty());
  }

  private void afterRenaming(Name from, Name to) {
    Optional<URI> folder = created.remove(from);
    if (folder != null && !inUseBefore.contains(to)) {
      created.put(to, folder.flatMap(old -> metastore.folderMadeFor(to)));
    }
  }

  /** The newest first, so that a database is empty when its turn comes. */
  private synchronized Checkpoint dropAll() {
    List<Checkpoint> drops = new ArrayList<>();
    created.forEach((name, folder) -> drops.add(() -> metastore.drop(name, folder)));
    Collections.reverse(drops);
    return Checkpoint.all(drops.toArray(Checkpoint[]::new));
  }
}
