package dev.touchpaper.assertions;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Period;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/**
 * Turns the objects in a Row into values whose {@code equals} is the exact comparison.
 *
 * <p>An array becomes a List, binary a ByteBuffer, and a struct or a map a {@link Labelled}. Java's
 * boxed floats already hold NaN equal to itself.
 */
final class Values {
  /** A struct's fields, or a map's entries in the order of their keys. Labels get no tolerance. */
  record Labelled(boolean isMap, List<String> labels, List<@Nullable Object> values) {}

  /** A variant, as text. Spark's own class compares encodings, of which one value has many. */
  record Variant(String text) {
    @Override
    public String toString() {
      return text;
    }
  }

  private final boolean strictZeros;

  Values(boolean strictZeros) {
    this.strictZeros = strictZeros;
  }

  List<@Nullable Object> of(Row row, List<Integer> positions, StructType schema) {
    List<@Nullable Object> cells = new ArrayList<>(positions.size());
    for (int position : positions) {
      cells.add(of(row.get(position), schema.fields()[position].dataType()));
    }
    return cells;
  }

  List<@Nullable Object> of(Row row, StructType schema) {
    return of(row, IntStream.range(0, schema.size()).boxed().toList(), schema);
  }

  private @Nullable Object of(@Nullable Object value, DataType type) {
    if (value == null || value instanceof Coercion.Mismatch) {
      return value;
    } else if (type instanceof StructType struct) {
      return new Labelled(false, List.of(struct.fieldNames()), of((Row) value, struct));
    } else if (type instanceof ArrayType array) {
      List<@Nullable Object> elements = new ArrayList<>();
      ScalaCollections.forEach(value, element -> elements.add(of(element, array.elementType())));
      return elements;
    } else if (type instanceof MapType map) {
      return ofMap(value, map);
    } else if (type instanceof UserDefinedType<?> userType) {
      Object stored =
          value instanceof StoredForm.Unwrapped known ? known.value() : unwrap(value, userType);
      return of(stored, userType.sqlType());
    }
    return ofScalar(value, type);
  }

  private Object ofScalar(Object value, DataType type) {
    if (value instanceof Double number && number == 0 && !strictZeros) {
      return 0.0;
    } else if (value instanceof Float number && number == 0 && !strictZeros) {
      return 0.0f;
    } else if (value instanceof BigDecimal number) {
      return number.stripTrailingZeros();
    } else if (value instanceof byte[] bytes) {
      return ByteBuffer.wrap(bytes);
    } else if (value instanceof Timestamp timestamp) {
      return SqlDates.toInstant(timestamp);
    } else if (value instanceof Date date) {
      return SqlDates.toLocalDate(date);
    } else if (value instanceof Period period) {
      return period.normalized();
    }
    return Spark4Types.isVariant(type) ? new Variant(Variants.describe(value)) : value;
  }

  private Labelled ofMap(Object map, MapType type) {
    record Entry(String key, @Nullable Object value) {}
    List<Entry> entries = new ArrayList<>();
    ScalaCollections.forEachEntry(
        map,
        (key, value) ->
            entries.add(new Entry(Text.of(of(key, type.keyType())), of(value, type.valueType()))));
    entries.sort(Comparator.comparing(Entry::key));
    List<@Nullable Object> values = new ArrayList<>();
    entries.forEach(entry -> values.add(entry.value()));
    return new Labelled(true, entries.stream().map(Entry::key).toList(), values);
  }

  /** A user's class need not define equality, so it is compared as Spark stores it. */
  @SuppressWarnings("unchecked")
  private static Object unwrap(Object value, UserDefinedType<?> type) {
    Object stored = ((UserDefinedType<Object>) type).serialize(value);
    return CatalystTypeConverters.convertToScala(stored, type.sqlType());
  }
}
