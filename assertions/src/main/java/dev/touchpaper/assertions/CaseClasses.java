package dev.touchpaper.assertions;

import java.lang.reflect.Modifier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Product;
import scala.reflect.NameTransformer;

/**
 * Reads Scala's tuples and case classes, on 2.12 too, where they do not know their fields' names.
 */
final class CaseClasses {
  private CaseClasses() {}

  /** An Option and a List are case classes too, and stand for values. */
  static boolean isRecord(@Nullable Object value) {
    return value instanceof Product
        && !(value instanceof scala.Option || value instanceof scala.collection.Iterable)
        && !value.getClass().getName().matches("org\\.apache\\.spark\\..*");
  }

  /** A tuple's row has no names. */
  static Row toRow(Product record) {
    Object[] values =
        IntStream.range(0, record.productArity()).mapToObj(record::productElement).toArray();
    if (record.getClass().getName().startsWith("scala.Tuple")) {
      return RowFactory.create(values);
    }
    // The compiler writes the constructor's fields first, and in order.
    StructField[] fields =
        Stream.of(record.getClass().getDeclaredFields())
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .limit(values.length)
            .map(field ->
                DataTypes.createStructField(
                    NameTransformer.decode(field.getName()), DataTypes.NullType, true))
            .toArray(StructField[]::new);
    return new GenericRowWithSchema(values, new StructType(fields));
  }
}
