package dev.touchpaper.assertions;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;

/** Reads dates and timestamps in the common spellings that can mean only one thing. */
final class DateTimes {
  /** Day and month are never both numbers between slashes, which countries order differently. */
  private static final String DATES =
      "[uuuu-M-d][uuuu/M/d][uuuu.M.d][d.M.uuuu][d-MMM-uuuu]"
          + "[d MMMM uuuu][d MMM uuuu][MMMM d, uuuu][MMM d, uuuu]";

  private static final DateTimeFormatter DATE = strict(dates());
  private static final DateTimeFormatter TIMESTAMP =
      strict(
          dates()
              .optionalStart()
              .appendPattern("['T'][ ]H:mm[:ss")
              .optionalStart()
              .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
              .appendPattern("]][[ ]XXXXX][[ ]X]['['VV']']")
              .optionalEnd());

  private DateTimes() {}

  static LocalDate date(String text) {
    return LocalDate.parse(text, DATE);
  }

  static LocalDateTime local(String text) {
    TemporalAccessor parsed = TIMESTAMP.parse(text);
    if (parsed.query(TemporalQueries.zone()) != null) {
      throw new IllegalArgumentException("the type has no time zone");
    }
    return withTime(parsed);
  }

  static Instant instant(String text, ZoneId sessionZone) {
    TemporalAccessor parsed = TIMESTAMP.parse(text);
    ZoneId given = parsed.query(TemporalQueries.offset());
    if (given == null) {
      given = parsed.query(TemporalQueries.zoneId());
    }
    ZoneId zone = given == null ? sessionZone : given;
    LocalDateTime time = withTime(parsed);
    if (zone.getRules().getValidOffsets(time).isEmpty()) {
      throw new IllegalArgumentException("the clocks of %s skip that time".formatted(zone));
    }
    return time.atZone(zone).toInstant();
  }

  private static LocalDateTime withTime(TemporalAccessor parsed) {
    LocalTime time = parsed.query(TemporalQueries.localTime());
    return LocalDate.from(parsed).atTime(time == null ? LocalTime.MIDNIGHT : time);
  }

  private static DateTimeFormatterBuilder dates() {
    return new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(DATES);
  }

  private static DateTimeFormatter strict(DateTimeFormatterBuilder builder) {
    return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
  }
}
