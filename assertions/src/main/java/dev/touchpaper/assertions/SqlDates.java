package dev.touchpaper.assertions;

import java.sql.Date;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.apache.spark.sql.catalyst.util.SparkDateTimeUtils$;

/** Reads java.sql's dates and timestamps, which are in an older calendar, as Spark does. */
final class SqlDates {
  private static final SparkDateTimeUtils$ SPARK = SparkDateTimeUtils$.MODULE$;

  private SqlDates() {}

  static LocalDate toLocalDate(Date date) {
    return LocalDate.ofEpochDay(SPARK.fromJavaDate(date));
  }

  /** It keeps the nanoseconds that Spark would drop. */
  static Instant toInstant(Timestamp timestamp) {
    return SPARK
        .microsToInstant(SPARK.fromJavaTimestamp(timestamp))
        .plusNanos(timestamp.getNanos() % 1000);
  }

  static boolean hasTimeOfDay(Date date) {
    return !SPARK.toJavaDate(SPARK.fromJavaDate(date)).equals(date);
  }

  /** A day that the calendar or the JVM's zone skipped is collected as the next that exists. */
  static boolean isAmbiguous(Date date) {
    return SPARK.toJavaDate(SPARK.fromJavaDate(date) - 1).equals(date);
  }

  /** Ten days of 1582 were skipped, and up to 1900 the calendars disagree on a zone's offset. */
  static boolean isAmbiguous(Timestamp timestamp) {
    int year = timestamp.toInstant().atOffset(ZoneOffset.UTC).getYear();
    return year == 1582 || (year <= 1900 && !ZoneId.systemDefault().getRules().isFixedOffset());
  }
}
