package dev.touchpaper.engine.shortcuts.resultcache;

import dev.touchpaper.core.reflect.Rethrow;
import dev.touchpaper.engine.reflect.Session;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.columnar.CachedRDDBuilder;
import org.apache.spark.sql.internal.SQLConf;
import scala.Tuple2;

/** A digest of everything that a query's rows can depend on. */
final class QueryKey {
  /**
   * Changes with what goes into a key or an entry, so that engines of any age can share a cache.
   */
  private static final int FORMAT = 1;

  final FileInputs files = new FileInputs();
  final List<Persisted> persisted = new ArrayList<>();
  final Map<String, String> settings;

  private final long clockReads = ClockHooks.reads();
  private String digest = "";
  private long size;

  private QueryKey(Session session) {
    settings = session.settings();
  }

  static QueryKey of(QueryExecution query) throws NotReusable {
    try {
      Session session = Session.of(query);
      QueryKey key = new QueryKey(session);
      key.compute(query, session);
      return key;
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      // If Spark meets the same trouble, it reports it in its own way.
      throw new NotReusable("a plan that could not be read", e.getClass());
    }
  }

  private void compute(QueryExecution query, Session session) throws NotReusable {
    if (query.getClass() != QueryExecution.class || query.analyzed().isStreaming()) {
      throw new NotReusable("a stream");
    }
    CustomRules.requireNone(session.state());
    Digest out = new Digest();
    out.add(FORMAT);
    Platform.addTo(out);
    addSettings(session, out);
    // This is the analyzed plan, with the persisted Datasets that it would be answered from.
    Object plan = query.withCachedData();
    SQLConf.withExistingConf(
        session.conf(),
        () -> {
          try {
            new PlanDigest(out, this).add(plan);
            return out;
          } catch (NotReusable e) {
            throw Rethrow.asIs(e);
          }
        });
    size = out.size();
    digest = out.finish();
  }

  private void addSettings(Session session, Digest out) throws NotReusable {
    SparkContext context = session.context();
    out.add(SettingsDigest.digestOf(settings));
    out.add(SettingsDigest.digestOf(settingsOf(context)));
    out.add(context.defaultParallelism());
    if ("legacy".equalsIgnoreCase(settings.get("spark.sql.legacy.timeParserPolicy"))) {
      // That parser takes the century of a two-digit year from today's date.
      out.add(LocalDate.now(ZoneOffset.UTC).toString());
    }
  }

  /** Tasks take SQL settings from the local properties. */
  private static Map<String, String> settingsOf(SparkContext context) {
    Map<String, String> settings = new HashMap<>();
    for (Tuple2<String, String> setting : context.conf().getAll()) {
      settings.put(setting._1(), setting._2());
    }
    Properties local = context.getLocalProperties();
    for (String name : local.stringPropertyNames()) {
      if (name.startsWith("spark.sql.")) {
        settings.put("local " + name, local.getProperty(name));
      }
    }
    return settings;
  }

  /** Notes that the query reads a persisted Dataset, and returns what that stands for. */
  String use(CachedRDDBuilder builder) throws NotReusable {
    Persisted dataset = Persisted.of(builder);
    if (!persisted.contains(dataset)) {
      persisted.add(dataset);
    }
    return persisted.indexOf(dataset) + " " + dataset.state();
  }

  String digest() {
    return digest;
  }

  /** Roughly how many bytes of plan and data there are. */
  long size() {
    return size;
  }

  /** To be asked once the query has run, about what only running it could show. */
  void requireStillValid() throws NotReusable {
    if (ClockHooks.reads() != clockReads) {
      throw ClockHooks.wasRead();
    }
    if (!files.areUnchanged()) {
      throw new NotReusable("a file that changed while it was read");
    }
    for (Persisted dataset : persisted) {
      dataset.requireLoadedAndPure();
    }
  }
}
