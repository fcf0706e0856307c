package dev.touchpaper.assertions;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Period;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.VarcharType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/**
 * Gives a value the form that its column holds, provided that nothing is lost. Where Spark would
 * round, cut or wrap it, this throws an IllegalArgumentException that says why.
 */
final class Exact {
  private Exact() {}

  static Number number(Number number, DataType type) {
    boolean floating = type instanceof DoubleType || type instanceof FloatType;
    if (floating && (number instanceof Double || number instanceof Float)) {
      Number same = nearest(number, type);
      if (Double.compare(same.doubleValue(), number.doubleValue()) == 0) {
        return same; // NaN, the infinities and -0.0 have no decimal form.
      }
    }
    BigDecimal digits = digits(number);
    if (type instanceof DecimalType decimal) {
      return decimal(digits, decimal);
    } else if (!floating) {
      return whole(digits, type);
    }
    Number nearest = floating(digits, nearest(digits, type));
    boolean isWhole = number instanceof Integer || number instanceof Long;
    if (isWhole && new BigDecimal(nearest.doubleValue()).compareTo(digits) != 0) {
      throw rounded(nearest);
    }
    return nearest;
  }

  /** A finite number as it is written, so a double 0.1 is one tenth. */
  static BigDecimal digits(Number number) {
    return number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
  }

  private static Number nearest(Number number, DataType type) {
    return type instanceof FloatType ? (Number) number.floatValue() : (Number) number.doubleValue();
  }

  /**
   * Few decimal fractions are binary ones, so a float or a double stands for a number if it agrees
   * with it as far as the number's last digit.
   */
  static Number floating(BigDecimal written, Number nearest) {
    double value = nearest.doubleValue();
    if (Double.isInfinite(value) || (value == 0 && written.signum() != 0)) {
      throw new IllegalArgumentException("write a number in its range");
    }
    BigDecimal digits = written.stripTrailingZeros();
    if (new BigDecimal(value).subtract(digits).abs().compareTo(digits.ulp()) >= 0
        && digits(nearest).compareTo(digits) != 0) {
      throw rounded(nearest);
    }
    return nearest;
  }

  private static IllegalArgumentException rounded(Number nearest) {
    return new IllegalArgumentException("it would be rounded to " + nearest);
  }

  private static Number whole(BigDecimal number, DataType type) {
    try {
      if (type instanceof ByteType) {
        return number.byteValueExact();
      } else if (type instanceof ShortType) {
        return number.shortValueExact();
      } else if (type instanceof IntegerType) {
        return number.intValueExact();
      }
      return number.longValueExact();
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException("write a whole number in its range", e);
    }
  }

  static BigDecimal decimal(BigDecimal number, DecimalType type) {
    BigDecimal digits = number.stripTrailingZeros();
    int whole = digits.signum() == 0 ? 0 : digits.precision() - digits.scale();
    if (digits.scale() > type.scale() || whole > type.precision() - type.scale()) {
      throw new IllegalArgumentException(
          "it has room for %s digits before the point and %s after"
              .formatted(type.precision() - type.scale(), type.scale()));
    }
    return digits.setScale(type.scale());
  }

  /** A char is padded to its length, as it is when Spark reads it from a table. */
  static String text(String text, DataType type) {
    if (!StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
      throw new IllegalArgumentException("it holds half of a surrogate pair");
    } else if (!Schemas.hasLength(type)) {
      return text;
    }
    int length = type instanceof CharType fixed ? fixed.length() : ((VarcharType) type).length();
    int room = length - text.codePointCount(0, text.length());
    if (room < 0) {
      throw new IllegalArgumentException("it has room for %s characters".formatted(length));
    }
    return type instanceof CharType ? text + " ".repeat(room) : text;
  }

  static <T extends TemporalAccessor> T time(T time) {
    if (time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0) {
      throw new IllegalArgumentException("Spark keeps six digits of a second");
    }
    return time;
  }

  static Duration duration(Duration value, DayTimeIntervalType type) {
    ChronoUnit[] units = {ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES, ChronoUnit.MICROS};
    if (!value.truncatedTo(units[type.endField()]).equals(value)) {
      throw new IllegalArgumentException("it is finer than the type");
    }
    return value;
  }

  static Period period(Period value, YearMonthIntervalType type) {
    int monthsPerUnit = type.endField() == YearMonthIntervalType.YEAR() ? 12 : 1;
    if (!value.withDays(0).equals(value) || value.toTotalMonths() % monthsPerUnit != 0) {
      throw new IllegalArgumentException("it is finer than the type");
    }
    return value;
  }
}
