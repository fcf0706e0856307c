package dev.touchpaper.assertions;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/**
 * How far numbers and timestamps may differ.
 *
 * <p>{@link #allows} is symmetric, and the values that it allows around any one form an interval.
 * {@link Matching} and {@link PointIndex} rely on that, which is why a fraction stays below one.
 */
record Tolerance(double absolute, double relative, Duration time) {
  static final Tolerance NONE = new Tolerance(0, 0, Duration.ZERO);

  Tolerance {
    if (!Double.isFinite(absolute) || absolute < 0) {
      throw new IllegalArgumentException(
          "An absolute tolerance must be finite and not negative, but is " + absolute);
    }
    if (!(relative >= 0 && relative < 1)) {
      throw new IllegalArgumentException(
          "A relative tolerance must be at least 0 and below 1 (0.01 is 1%), but is " + relative);
    }
    if (time.isNegative()) {
      throw new IllegalArgumentException("A time tolerance must not be negative, but is " + time);
    }
  }

  /** Whether a value may equal others than itself. NaN and the infinities never do. */
  boolean covers(@Nullable Object value) {
    if (value instanceof Instant || value instanceof LocalDateTime) {
      return !time.isZero();
    }
    boolean inexactNumber =
        value instanceof BigDecimal
            || ((value instanceof Double || value instanceof Float)
                && Double.isFinite(((Number) value).doubleValue()));
    return inexactNumber && (absolute > 0 || relative > 0);
  }

  /** Whether two covered values of one type are near enough. */
  boolean allows(Object left, Object right) {
    if (left instanceof Temporal start) {
      return Duration.between(start, (Temporal) right).abs().compareTo(time) <= 0;
    }
    if (left instanceof BigDecimal a && right instanceof BigDecimal b) {
      BigDecimal scaled = a.abs().max(b.abs()).multiply(BigDecimal.valueOf(relative));
      return a.subtract(b).abs().compareTo(scaled.max(BigDecimal.valueOf(absolute))) <= 0;
    }
    double a = ((Number) left).doubleValue();
    double b = ((Number) right).doubleValue();
    return Math.abs(a - b) <= Math.max(absolute, relative * Math.max(Math.abs(a), Math.abs(b)));
  }

  /** Like {@link #allows}, but keeps the zeros apart. Only strict zeros leave a -0.0 to find. */
  boolean accepts(Object left, Object right) {
    return allows(left, right) && (left.equals(right) || !isZero(left) || !isZero(right));
  }

  private static boolean isZero(Object value) {
    return value instanceof Number number && number.doubleValue() == 0;
  }

  /**
   * Orders two covered values of one column. An expected float may be a decimal that none holds.
   */
  @SuppressWarnings("unchecked")
  static int order(Object left, Object right) {
    return left.getClass() == right.getClass()
        ? ((Comparable<Object>) left).compareTo(right)
        : exactly((Number) left).compareTo(exactly((Number) right));
  }

  private static BigDecimal exactly(Number number) {
    return number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.doubleValue());
  }
}
