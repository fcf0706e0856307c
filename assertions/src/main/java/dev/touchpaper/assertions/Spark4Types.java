package dev.touchpaper.assertions;

import java.lang.reflect.InvocationTargetException;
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

  static Object parseVariant(String json) {
    try {
      Object variant =
          Class.forName("org.apache.spark.types.variant.VariantBuilder")
              .getMethod("parseJson", String.class, boolean.class)
              .invoke(null, json, /* allowDuplicateKeys */ false);
      return Class.forName("org.apache.spark.unsafe.types.VariantVal")
          .getConstructor(byte[].class, byte[].class)
          .newInstance(
              variant.getClass().getMethod("getValue").invoke(variant),
              variant.getClass().getMethod("getMetadata").invoke(variant));
    } catch (InvocationTargetException e) {
      throw new IllegalArgumentException("write JSON", e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This Spark's variant classes are not the ones Touchpaper knows", e);
    }
  }
}
