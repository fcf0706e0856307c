package dev.touchpaper.assertions;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.util.IntervalUtils;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.CalendarIntervalType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.NumericType;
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

  /** No exponent, since a spreadsheet that writes one has dropped the last digits. */
  private static final Pattern WHOLE = Pattern.compile("[+-]?\\d+(\\.0*)?");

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
    if (Schemas.isText(type)) {
      return Exact.text(text, type);
    } else if (type instanceof NumericType) {
      return number(text, type);
    } else if (type instanceof BooleanType && text.matches("(?i)true|false")) {
      return Boolean.valueOf(text);
    } else if (type instanceof BinaryType
        && text.matches("0x\\p{XDigit}*")
        && text.length() % 2 == 0) {
      return HexFormat.of().parseHex(text.substring(2));
    } else if (type instanceof DateType) {
      return DateTimes.date(text);
    } else if (type instanceof TimestampType) {
      return Exact.time(DateTimes.instant(text, zone));
    } else if (type instanceof TimestampNTZType) {
      return Exact.time(DateTimes.local(text));
    } else if (type instanceof DayTimeIntervalType interval) {
      return Exact.duration(Duration.parse(text), interval);
    } else if (type instanceof YearMonthIntervalType interval) {
      return Exact.period(Period.parse(text), interval);
    } else if (type instanceof CalendarIntervalType) {
      return IntervalUtils.stringToInterval(UTF8String.fromString(text));
    } else if (Spark4Types.isTime(type)) {
      return Exact.time(LocalTime.parse(text));
    } else if (Spark4Types.isVariant(type)) {
      return Variants.parse(text);
    }
    throw new IllegalArgumentException("write " + form(type));
  }

  private static Number number(String text, DataType type) {
    if (type instanceof DecimalType decimal) {
      return Exact.decimal(new BigDecimal(text), decimal);
    }
    boolean floating = type instanceof FloatType || type instanceof DoubleType;
    if (!(floating ? FLOATING : WHOLE).matcher(text).matches()) {
      throw new NumberFormatException(text);
    } else if (!floating) {
      return Exact.number(new BigDecimal(text), type);
    }
    Number value = type instanceof FloatType ? (Number) Float.valueOf(text) : Double.valueOf(text);
    boolean isWord = text.equals("NaN") || text.endsWith("Infinity");
    return isWord ? value : Exact.floating(new BigDecimal(text), value);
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
