package dev.touchpaper.assertions;

import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.util.SparkCharVarcharUtils$;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.types.VarcharType;

/** Reads and inspects schemas, and squares char and varchar with the strings that Datasets hold. */
final class Schemas {
  /** Where Spark notes the declared type of a column that it has turned into a string. */
  private static final String DECLARED_TYPE = "__CHAR_VARCHAR_TYPE_STRING";

  private Schemas() {}

  static StructType parse(String ddl) {
    try {
      return StructType.fromDDL(ddl);
    } catch (Exception e) { // Scala throws Spark's checked ParseException undeclared.
      throw new IllegalArgumentException(
          "Cannot read the schema %s: %s"
              .formatted(Text.quote(Text.shorten(ddl, 200)), Text.summary(e)),
          e);
    }
  }

  /** Whether the type, or one at any depth inside it, passes the test. */
  static boolean contains(DataType type, Predicate<DataType> test) {
    if (test.test(type)) {
      return true;
    } else if (type instanceof StructType struct) {
      return Stream.of(struct.fields()).anyMatch(field -> contains(field.dataType(), test));
    } else if (type instanceof ArrayType array) {
      return contains(array.elementType(), test);
    } else if (type instanceof MapType map) {
      return contains(map.keyType(), test) || contains(map.valueType(), test);
    }
    return type instanceof UserDefinedType<?> userType && contains(userType.sqlType(), test);
  }

  static boolean isText(DataType type) {
    return type instanceof StringType || hasLength(type);
  }

  static boolean hasLength(DataType type) {
    return type instanceof CharType || type instanceof VarcharType;
  }

  /** The schema as a Dataset has it, which is how Spark presents a table's. */
  static StructType withStrings(StructType schema) {
    return new StructType(
        Stream.of(schema.fields()).map(Schemas::withStrings).toArray(StructField[]::new));
  }

  private static StructField withStrings(StructField field) {
    if (!contains(field.dataType(), Schemas::hasLength)) {
      return field;
    }
    return new StructField(
        field.name(),
        SparkCharVarcharUtils$.MODULE$.replaceCharVarcharWithString(field.dataType()),
        field.nullable(),
        new MetadataBuilder()
            .withMetadata(field.metadata())
            .putString(DECLARED_TYPE, field.dataType().catalogString())
            .build());
  }

  /** The field's type before {@link #withStrings}, or Spark, replaced it. */
  static DataType declaredType(StructField field) {
    return field.metadata().contains(DECLARED_TYPE)
        ? DataType.fromDDL(field.metadata().getString(DECLARED_TYPE))
        : field.dataType();
  }
}
