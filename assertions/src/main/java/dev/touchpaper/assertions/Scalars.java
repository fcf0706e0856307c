package dev.touchpaper.assertions;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.util.IntervalUtils;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.CalendarIntervalType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Reads single values from text, strictly. Spark's casts and readers would round {@code 1.005} to a
 * decimal's scale, read {@code 1,5} as 15, and take a spreadsheet's day number for a year.
 */
final class Scalars {
  private static final Pattern FLOATING =
      Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?|NaN|[+-]?Infinity");

  private final ZoneId zone;

  Scalars(ZoneId zone) {
    this.zone = zone;
  }

  /** Returns the value for a Row, or throws an IllegalArgumentException that says what to write. */
  Object parse(String text, DataType type) {
    try {
      return convert(text, type);
    } catch (NumberFormatException | DateTimeException | ArithmeticException e) {
      throw new IllegalArgumentException("write " + form(type), e);
    }
  }

  private Object convert(String text, DataType type) {
    if (type instanceof StringType) {
      return text;
    } else if (type instanceof NumericType) {
      return number(text, type);
    } else if (type instanceof BooleanType && text.matches("(?i)true|false")) {
      return Boolean.valueOf(text);
    } else if (type instanceof BinaryType
        && text.matches("0x\\p{XDigit}*")
        && text.length() % 2 == 0) {
      return HexFormat.of().parseHex(text.substring(2));
    } else if (type instanceof DateType) {
      return LocalDate.parse(text);
    } else if (type instanceof TimestampType) {
      return timestamp(text);
    } else if (type instanceof TimestampNTZType) {
      return inMicros(LocalDateTime.parse(withTime(text)));
    } else if (type instanceof DayTimeIntervalType interval) {
      return duration(Duration.parse(text), interval);
    } else if (type instanceof YearMonthIntervalType interval) {
      return period(Period.parse(text), interval);
    } else if (type instanceof CalendarIntervalType) {
      return IntervalUtils.stringToInterval(UTF8String.fromString(text));
    } else if (Spark4Types.isTime(type)) {
      return inMicros(LocalTime.parse(text));
    } else if (Spark4Types.isVariant(type)) {
      return Spark4Types.parseVariant(text);
    }
    throw new IllegalArgumentException("write " + form(type));
  }

  private static Number number(String text, DataType type) {
    if (type instanceof ByteType) {
      return Byte.valueOf(text);
    } else if (type instanceof ShortType) {
      return Short.valueOf(text);
    } else if (type instanceof IntegerType) {
      return Integer.valueOf(text);
    } else if (type instanceof LongType) {
      return Long.valueOf(text);
    } else if (type instanceof DecimalType decimal) {
      return fit(new BigDecimal(text), decimal);
    }
    Number value = type instanceof FloatType ? (Number) Float.valueOf(text) : Double.valueOf(text);
    boolean overflowed = Double.isInfinite(value.doubleValue()) && !text.endsWith("Infinity");
    if (overflowed || !FLOATING.matcher(text).matches()) {
      throw new NumberFormatException(text);
    }
    return value;
  }

  /** Gives a number the type's scale, unless that would lose a digit. */
  static BigDecimal fit(BigDecimal number, DecimalType type) {
    BigDecimal digits = number.stripTrailingZeros();
    int whole = digits.signum() == 0 ? 0 : digits.precision() - digits.scale();
    if (digits.scale() > type.scale() || whole > type.precision() - type.scale()) {
      throw new IllegalArgumentException(
          "it has room for %s digits before the point and %s after"
              .formatted(type.precision() - type.scale(), type.scale()));
    }
    return digits.setScale(type.scale());
  }

  private Instant timestamp(String text) {
    TemporalAccessor parsed =
        DateTimeFormatter.ISO_DATE_TIME.parseBest(
            withTime(text), OffsetDateTime::from, LocalDateTime::from);
    return inMicros(
        parsed instanceof OffsetDateTime fixed
            ? fixed.toInstant()
            : ((LocalDateTime) parsed).atZone(zone).toInstant());
  }

  private static String withTime(String text) {
    return text.contains(":") ? text.replace(' ', 'T') : text + "T00:00";
  }

  private static <T extends Temporal> T inMicros(T time) {
    if (time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0) {
      throw new IllegalArgumentException("Spark keeps six digits of a second");
    }
    return time;
  }

  private static Duration duration(Duration value, DayTimeIntervalType type) {
    ChronoUnit[] units = {ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES, ChronoUnit.MICROS};
    if (!value.truncatedTo(units[type.endField()]).equals(value)) {
      throw new IllegalArgumentException("it is finer than the type");
    }
    return value;
  }

  private static Period period(Period value, YearMonthIntervalType type) {
    int monthsPerUnit = type.endField() == YearMonthIntervalType.YEAR() ? 12 : 1;
    if (!value.withDays(0).equals(value) || value.toTotalMonths() % monthsPerUnit != 0) {
      throw new IllegalArgumentException("it is finer than the type");
    }
    return value;
  }

  private static String form(DataType type) {
    return switch (type.typeName().split("[ (]", 2)[0]) {
      case "byte", "short", "integer", "long" -> "a whole number in its range, in plain digits";
      case "float", "double", "decimal" -> "a number in its range, such as -1234.5";
      case "boolean" -> "true or false";
      case "binary" -> "bytes as in 0x01ff";
      case "date" -> "a date as in 2024-01-31";
      case "time" -> "a time as in 09:30:00";
      case "timestamp", "timestamp_ntz" -> "a timestamp as in 2024-01-31 09:30:00";
      case "interval" -> "an ISO 8601 interval, such as P1Y2M or P3DT4H";
      case "array" -> "an array as in [a, b]";
      case "map", "struct" -> "its members as in {a: 1, b: 2}";
      default -> "null, since this type has no text form";
    };
  }
}
