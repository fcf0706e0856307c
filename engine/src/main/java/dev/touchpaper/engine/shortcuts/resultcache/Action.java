package dev.touchpaper.engine.shortcuts.resultcache;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.recording.QueryTally;
import dev.touchpaper.engine.reflect.Session;
import dev.touchpaper.engine.support.SelfCheck;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.spark.sql.execution.QueryExecution;
import org.jspecify.annotations.Nullable;

/**
 * One action on a Dataset, from the decision whether to execute it to the storing of its result.
 */
final class Action {
  /** A report's times are those of execution, so it only asks what could have been reused. */
  private static final boolean IS_TIMED = Settings.ofThisJvm().has(Option.REPORT);

  private static final Pattern BEFORE_FILE_NAME = Pattern.compile(".*[/\\\\ ]");
  private static final String PLANNED = "a Dataset that has been planned already";

  /** What Spark has computed, in the form that is stored. */
  interface Result {
    byte[] toBytes() throws NotReusable;
  }

  private record Lookup(Fetch fetch, QueryKey key, History.Use use) {}

  final QueryExecution query;
  private final String name;
  private final Session session;
  private final long start = System.nanoTime();

  private @Nullable Lookup lookup;
  private byte @Nullable [] stored;
  private boolean hasRows;
  private String reason = "a query that is not in the cache yet";

  /**
   * @param tail what Python last asked {@code tail} for
   */
  Action(String name, QueryExecution query, int tail) {
    this.name = name;
    this.query = query;
    this.session = Session.of(query);
    History.Use earlier = History.take(query);
    try {
      lookup = lookUp(Fetch.of(name, tail), earlier);
    } catch (NotReusable e) {
      reason = e.reason();
      // Spark will use the plan and the shuffle files of an earlier action on this Dataset.
      History.lookedAt(query, earlier);
    }
    if (IS_TIMED) {
      QueryTally.reportObstacle(lookup == null ? reason : null);
      lookup = null;
    } else {
      QueryTally.asked();
    }
  }

  private Lookup lookUp(Fetch fetch, History.@Nullable Use earlier) throws NotReusable {
    History.requireStatusUnread();
    Watchers.requireNone(session);
    if (earlier == null && query.tracker().phases().contains("optimization")) {
      throw new NotReusable(PLANNED);
    }
    QueryKey key = QueryKey.of(query);
    Entry entry = new Entry(key, fetch);
    if (earlier != null && !earlier.entry().isSameAs(entry)) {
      throw new NotReusable(PLANNED);
    }
    History.Use use = earlier == null ? new History.Use(entry) : earlier;
    stored = IS_TIMED ? null : entry.read();
    return new Lookup(fetch, key, use);
  }

  /** Returns the stored result, or null if Spark is to execute the query. */
  byte @Nullable [] reuse() {
    Lookup found = lookup;
    if (found == null || stored == null || SelfCheck.ON) {
      return null;
    }
    QueryTally.reused();
    History.skipped(query, found.use, new Skipped(name, found.fetch, found.key, session.context()));
    return stored;
  }

  boolean wantsResult() {
    return lookup != null;
  }

  /** Stores what Spark computed or, in the self-check, compares it with what was stored. */
  void computed(Result result) {
    Lookup found = lookup;
    if (found == null) {
      return;
    }
    hasRows = true;
    try {
      if (stored == null) {
        found.key.requireStillValid();
        found.use.entry().write(result.toBytes());
      } else {
        compare(found.fetch, stored, result.toBytes());
      }
    } catch (NotReusable e) {
      reason = e.reason();
      if (stored != null) {
        throw differs();
      }
    }
  }

  private void compare(Fetch fetch, byte[] stored, byte[] sparks) {
    boolean same =
        fetch.kind() == Fetch.Kind.ARROW
            ? ArrowHooks.batchesOf(sparks).equals(ArrowHooks.batchesOf(stored))
            : Arrays.equals(sparks, stored);
    QueryTally.reused();
    reason = "the self-check";
    if (!same) {
      throw differs();
    }
    SelfCheck.agrees();
  }

  private AssertionError differs() {
    return SelfCheck.differs(
        Shortcut.RESULT_CACHE, "Spark's result is not the stored one, for " + query.analyzed());
  }

  void failed() {
    if (lookup != null && !hasRows) {
      reason = "a query that fails";
      if (stored != null) {
        AssertionError unused = differs(); // Spark's own exception is on its way.
      }
    }
    ended();
  }

  void ended() {
    if (lookup != null) {
      History.executed(query, lookup.use);
    }
    if (!IS_TIMED) {
      Optional<String> pythonLine =
          Optional.ofNullable(session.context().getLocalProperty("callSite.short"))
              .filter(site -> site.contains(".py:"))
              .map(site -> BEFORE_FILE_NAME.matcher(site).replaceFirst(""));
      QueryTally.executed(reason, System.nanoTime() - start, pythonLine);
    }
  }
}
