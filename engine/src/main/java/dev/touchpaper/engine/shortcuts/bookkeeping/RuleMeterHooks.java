package dev.touchpaper.engine.shortcuts.bookkeeping;

import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Redirect;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.sql.catalyst.rules.QueryExecutionMetering;
import org.apache.spark.sql.catalyst.rules.QueryExecutionMetrics;
import org.apache.spark.sql.catalyst.rules.RuleExecutor$;
import org.apache.spark.sql.internal.SQLConf;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Catalyst meters every run of every rule, and totals all its meters twice for each plan. */
public final class RuleMeterHooks {
  private static final String RULES = "org.apache.spark.sql.catalyst.rules.";
  private static final String EXECUTE = RULES + "RuleExecutor#execute(";
  private static final String METER = RULES + "QueryExecutionMetering";
  private static final Logger PLAN_CHANGES = LoggerFactory.getLogger(RULES + "PlanChangeLogger");
  private static final QueryExecutionMetrics UNREAD = new QueryExecutionMetrics(0, 0, 0, 0);

  /** By rule name: what Spark's meter has not been told yet. */
  private static final Map<String, Tally> TALLIES = new ConcurrentHashMap<>();

  private RuleMeterHooks() {}

  private static final class Tally {
    final AtomicLong nanos = new AtomicLong();
    final AtomicLong runs = new AtomicLong();
  }

  private static Tally tally(String rule) {
    Tally tally = TALLIES.get(rule);
    return tally != null ? tally : TALLIES.computeIfAbsent(rule, name -> new Tally());
  }

  @Redirect(value = RULES + "RuleExecutor#$anonfun$execute*", call = METER + "#incExecutionTimeBy")
  public static void addTime(QueryExecutionMetering meter, String rule, long nanos) {
    tally(rule).nanos.addAndGet(nanos);
  }

  @Redirect(value = RULES + "RuleExecutor#$anonfun$execute*", call = METER + "#incNumExecution")
  public static void addRun(QueryExecutionMetering meter, String rule) {
    tally(rule).runs.incrementAndGet();
  }

  @Always
  @Before({
    METER + "#totalTime",
    METER + "#totalNumRuns",
    METER + "#dumpTimeSpent",
    METER + "#resetMetrics"
  })
  public static void catchUp() {
    QueryExecutionMetering meter = RuleExecutor$.MODULE$.queryExecutionMeter();
    TALLIES.forEach((rule, tally) -> {
      long runs = tally.runs.getAndSet(0);
      if (runs > 0) {
        meter.incExecutionTimeBy(rule, tally.nanos.getAndSet(0));
      }
      for (; runs > 0; runs--) {
        meter.incNumExecution(rule);
      }
    });
  }

  /** These totals are only for a line that is logged at trace level, unless a setting raises it. */
  @Redirect(value = EXECUTE, call = RULES + "RuleExecutor$#getCurrentMetrics")
  public static QueryExecutionMetrics totals(RuleExecutor$ executor) {
    return isLogged() ? executor.getCurrentMetrics() : UNREAD;
  }

  @Instead(RULES + "PlanChangeLogger#logMetrics")
  public static boolean skipLine() {
    return !isLogged();
  }

  private static boolean isLogged() {
    return PLAN_CHANGES.isTraceEnabled() || SQLConf.get().contains("spark.sql.planChangeLog.level");
  }
}
