package dev.touchpaper.assertions;

import java.nio.charset.StandardCharsets;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.util.SparkDateTimeUtils$;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/**
 * Brings cells to the driver as Spark stores them.
 *
 * <p>A collected Row may have lost something. Its dates and timestamps are in a calendar that lacks
 * ten days of 1582, its strings have one character for all bytes that are not UTF-8, and a type
 * that only Python defines cannot be in it at all.
 */
final class StoredForm {
  /** What Spark stores for a value of a user-defined type. */
  record Unwrapped(Object value) {}

  private StoredForm() {}

  /**
   * The first rows of a Dataset, for {@link Values} to read. The stored form costs more than a
   * small query does, so it is fetched only when a plain Row will not do.
   */
  static List<Row> take(Dataset<Row> dataset, int count) {
    StructType schema = dataset.schema();
    if (!Schemas.contains(schema, UserDefinedType.class::isInstance)) {
      List<Row> rows = dataset.takeAsList(count);
      if (!isLossy(schema) || !isAmbiguous(rows)) {
        return rows;
      }
    }
    Column[] cells = new Column[schema.size()];
    Arrays.setAll(cells, i -> of(functions.col(Positions.name(i)), schema.fields()[i].dataType()));
    return Positions.rename(dataset).select(cells).takeAsList(count).stream()
        .map(row -> restore(row, schema))
        .toList();
  }

  /** Whether Spark might have stored something else for any part of a collected value. */
  private static boolean isAmbiguous(@Nullable Object value) {
    if (value == null || value instanceof Number || value instanceof byte[]) {
      return false;
    } else if (value instanceof String text) {
      return text.indexOf('\uFFFD') >= 0;
    } else if (value instanceof Date date) {
      return SqlDates.isAmbiguous(date);
    } else if (value instanceof Timestamp timestamp) {
      return SqlDates.isAmbiguous(timestamp);
    }
    List<@Nullable Object> parts = new ArrayList<>();
    if (value instanceof Row row) {
      parts.addAll(Coercion.valuesOf(row));
    } else if (ScalaCollections.isMap(value)) {
      ScalaCollections.forEachEntry(value, (key, each) -> Collections.addAll(parts, key, each));
    } else if (ScalaCollections.isSequence(value)) {
      ScalaCollections.forEach(value, parts::add);
    }
    return parts.stream().anyMatch(StoredForm::isAmbiguous);
  }

  static Column of(Column cell, DataType type) {
    if (!isLossy(type)) {
      return cell;
    } else if (type instanceof StructType struct) {
      return Positions.mapFields(cell, struct, StoredForm::of);
    } else if (type instanceof ArrayType array) {
      return functions.transform(cell, (Column element) -> of(element, array.elementType()));
    } else if (type instanceof MapType map) {
      return of(functions.map_entries(cell), entriesOf(map));
    } else if (type instanceof UserDefinedType<?> userType) {
      return of(functions.unwrap_udt(cell), userType.sqlType());
    } else if (type instanceof DateType) {
      return functions.unix_date(cell);
    }
    return type instanceof TimestampType ? functions.unix_micros(cell) : cell.cast("binary");
  }

  /** Undoes {@link #of} for each cell of a collected row. */
  static Row restore(Row row, StructType schema) {
    @Nullable Object[] cells = new Object[schema.size()];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = restoreCell(row.get(i), schema.fields()[i].dataType());
    }
    return RowFactory.create(cells);
  }

  private static @Nullable Object restoreCell(@Nullable Object value, DataType type) {
    if (value == null || !isLossy(type)) {
      return value;
    } else if (type instanceof StructType struct) {
      return restore((Row) value, struct);
    } else if (type instanceof ArrayType array) {
      List<@Nullable Object> elements = new ArrayList<>();
      ScalaCollections.forEach(value, each -> elements.add(restoreCell(each, array.elementType())));
      return elements;
    } else if (type instanceof MapType map) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      ScalaCollections.forEach(
          value,
          entry ->
              entries.put(
                  restoreCell(((Row) entry).get(0), map.keyType()),
                  restoreCell(((Row) entry).get(1), map.valueType())));
      return entries;
    } else if (type instanceof UserDefinedType<?> userType) {
      return new Unwrapped(Objects.requireNonNull(restoreCell(value, userType.sqlType())));
    } else if (type instanceof DateType) {
      return LocalDate.ofEpochDay((Integer) value);
    } else if (type instanceof TimestampType) {
      return SparkDateTimeUtils$.MODULE$.microsToInstant((Long) value);
    }
    return textOrBytes((byte[]) value);
  }

  private static Object textOrBytes(byte[] bytes) {
    String text = new String(bytes, StandardCharsets.UTF_8);
    return Arrays.equals(text.getBytes(StandardCharsets.UTF_8), bytes) ? text : bytes;
  }

  static ArrayType entriesOf(MapType map) {
    return DataTypes.createArrayType(
        new StructType().add("key", map.keyType()).add("value", map.valueType()));
  }

  private static boolean isLossy(DataType type) {
    return Schemas.contains(
        type,
        part ->
            part instanceof StringType
                || part instanceof DateType
                || part instanceof TimestampType
                || part instanceof UserDefinedType);
  }
}
