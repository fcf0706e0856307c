package dev.touchpaper.assertions;

import org.apache.spark.sql.types.DataType;

/** The types that Spark 3.5 lacks, known by name so that one jar links on every Spark. */
final class Spark4Types {
  private Spark4Types() {}

  static boolean isVariant(DataType type) {
    return type.getClass().getName().startsWith("org.apache.spark.sql.types.VariantType");
  }

  static boolean isTime(DataType type) {
    return type.typeName().startsWith("time(");
  }

  static boolean isSpatial(DataType type) {
    return type.typeName().startsWith("geometry") || type.typeName().startsWith("geography");
  }

  /** Whether the value is of the class that a Row holds for a variant or a spatial type. */
  static boolean isValueOf(DataType type, Object value) {
    return switch (value.getClass().getName()) {
      case "org.apache.spark.unsafe.types.VariantVal" -> isVariant(type);
      case "org.apache.spark.sql.types.Geometry" -> type.typeName().startsWith("geometry");
      case "org.apache.spark.sql.types.Geography" -> type.typeName().startsWith("geography");
      default -> false;
    };
  }
}
