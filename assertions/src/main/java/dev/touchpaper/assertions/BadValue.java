package dev.touchpaper.assertions;

import org.apache.spark.sql.types.DataType;

/** Words the errors in test data, so that tables and files all say where and what alike. */
final class BadValue {
  static final String NULL_NOT_ALLOWED = "null is not allowed here";

  private BadValue() {}

  static IllegalArgumentException at(
      String place, String column, DataType type, String value, IllegalArgumentException reason) {
    return new IllegalArgumentException(
        "%s, column '%s': cannot read %s as %s: %s."
            .formatted(
                place,
                column,
                Text.quote(Text.shorten(value, 200)),
                type.simpleString(),
                reason.getMessage()),
        reason);
  }

  static void requireNullable(boolean nullable) {
    if (!nullable) {
      throw new IllegalArgumentException(NULL_NOT_ALLOWED);
    }
  }
}
