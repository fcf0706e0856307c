package dev.touchpaper.engine.shortcuts.resultcache;

import dev.touchpaper.engine.hook.AfterCall;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;

/**
 * Counts how often Spark's date and time functions read the clock. A plan does not show that: a
 * cast does so for the text {@code 'today'}, or for a time without a date. A query that did not
 * read the clock once will not on the same input again.
 */
public final class ClockHooks {
  private static final String UTILS = "?org.apache.spark.sql.catalyst.util.DateTimeUtils$#*";
  private static final String PARSERS = "?org.apache.spark.sql.catalyst.util.SparkDateTimeUtils#*";

  private static final AtomicLong READS = new AtomicLong();

  private ClockHooks() {}

  @AfterCall(
      value = {UTILS, PARSERS},
      call = "#now")
  public static Object read(Object now) {
    READS.incrementAndGet();
    return now;
  }

  static NotReusable wasRead() {
    return new NotReusable(Purity.CLOCK.description + ", which a cast has read");
  }

  static long reads() {
    return READS.get();
  }

  /** The optimizer completes a TIME with the date, from a reading that it makes for every query. */
  static boolean takesTodaysDate(Expression cast) {
    return ((Cast) cast).child().dataType().existsRecursively(ClockHooks::isTime)
        && cast.dataType().existsRecursively(type -> type.typeName().startsWith("timestamp"));
  }

  private static Object isTime(Object type) {
    return type.getClass().getSimpleName().equals("TimeType");
  }
}
