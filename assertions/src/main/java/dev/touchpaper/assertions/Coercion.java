package dev.touchpaper.assertions;

import java.beans.IntrospectionException;
import java.beans.Introspector;
import java.beans.PropertyDescriptor;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.CalendarIntervalType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Converts a test's own objects to what a Row of their schema holds, where that is {@link Exact}.
 *
 * <p>Spark's encoders would make any of them fit. Here a value that is too fine or too large stays
 * as it is, so that a tolerance is measured from it, and one of another kind becomes a {@link
 * Mismatch}. Either is noted as a flaw.
 */
final class Coercion {
  /** A value of another kind than its column's. No value of a Dataset equals it. */
  record Mismatch(String text) {
    @Override
    public String toString() {
      return text;
    }
  }

  private final boolean readsBeans;
  private String place = "";
  private @Nullable IllegalArgumentException flaw;
  private boolean wouldBeRounded;

  /**
   * @param readsBeans whether the schema was derived from the objects' classes, so that a struct's
   *     fields are all of a bean's properties
   */
  Coercion(boolean readsBeans) {
    this.readsBeans = readsBeans;
  }

  /** The first flaw, if there was one. */
  Optional<IllegalArgumentException> flaw() {
    return Optional.ofNullable(flaw);
  }

  /** Whether any flaw was in a value of the right kind. */
  boolean wouldBeRounded() {
    return wouldBeRounded;
  }

  /** Converts the values of the row with this number, one for each column. */
  Row row(int number, List<@Nullable Object> values, StructType schema) {
    place = "Row " + number;
    return fields("", values, schema);
  }

  /** The fields of a Row, a Scala tuple or case class, or a bean, if they are the struct's. */
  Optional<List<@Nullable Object>> members(@Nullable Object value, StructType type) {
    List<@Nullable Object> members = new ArrayList<>();
    if (value instanceof Row row) {
      if (row.schema() == null || Arrays.equals(row.schema().fieldNames(), type.fieldNames())) {
        members.addAll(valuesOf(row));
      }
    } else if (value instanceof scala.Product product
        // A case class has names, which must be known to be the struct's.
        && (readsBeans || value.getClass().getName().startsWith("scala.Tuple"))) {
      for (int i = 0; i < product.productArity(); i++) {
        members.add(product.productElement(i));
      }
    } else if (value instanceof scala.Product record && CaseClasses.isRecord(record)) {
      return members(CaseClasses.toRow(record), type);
    } else if (readsBeans && value != null) {
      for (String name : type.fieldNames()) {
        getter(value, name).ifPresent(getter -> members.add(Records.read(getter, value)));
      }
    } else {
      return Optional.empty();
    }
    return members.size() == type.size() ? Optional.of(members) : Optional.empty();
  }

  static List<@Nullable Object> valuesOf(Row row) {
    return IntStream.range(0, row.size()).mapToObj(row::get).toList();
  }

  private static Optional<Method> getter(Object bean, String name) {
    try {
      return Stream.of(Introspector.getBeanInfo(bean.getClass()).getPropertyDescriptors())
          .filter(property -> property.getName().equals(name))
          .findFirst()
          .map(PropertyDescriptor::getReadMethod);
    } catch (IntrospectionException e) {
      throw new IllegalArgumentException("Cannot read the bean " + bean.getClass().getName(), e);
    }
  }

  private Row fields(String prefix, List<@Nullable Object> values, StructType type) {
    @Nullable Object[] cells = new Object[type.size()];
    for (int i = 0; i < cells.length; i++) {
      StructField field = type.fields()[i];
      cells[i] = of(prefix + field.name(), values.get(i), field.dataType(), field.nullable());
    }
    return RowFactory.create(cells);
  }

  private @Nullable Object of(
      String path, @Nullable Object value, DataType type, boolean nullable) {
    if (value instanceof scala.Option<?> option) {
      return of(path, option.isEmpty() ? null : option.get(), type, nullable);
    } else if (value == null) {
      if (!nullable) {
        note(path, type, "null", new IllegalArgumentException(BadValue.NULL_NOT_ALLOWED));
      }
      return null;
    }
    Object converted = convert(path, value, type);
    if (converted != null) {
      return converted;
    }
    Mismatch mismatch = value instanceof Mismatch known ? known : new Mismatch(describe(value));
    note(path, type, mismatch.text(), new IllegalArgumentException("it is another kind of value"));
    return mismatch;
  }

  /** Returns null for a value of another kind. */
  private @Nullable Object convert(String path, Object value, DataType type) {
    if (type instanceof StructType struct) {
      return members(value, struct).map(values -> fields(path + ".", values, struct)).orElse(null);
    } else if (type instanceof ArrayType array) {
      return ScalaCollections.isSequence(value) ? array(path, value, array) : null;
    } else if (type instanceof MapType map) {
      return ScalaCollections.isMap(value) ? map(path, value, map) : null;
    } else if (type instanceof UserDefinedType<?> userType) {
      return userValue(value, userType);
    }
    Object scalar = plain(value);
    try {
      return scalar(scalar, type);
    } catch (IllegalArgumentException e) {
      wouldBeRounded = true;
      note(path, type, scalar.toString(), e);
      if (scalar instanceof Number number && Double.isFinite(number.doubleValue())) {
        return Exact.digits(number);
      }
      return scalar instanceof Number || scalar instanceof Date ? null : scalar;
    }
  }

  private List<@Nullable Object> array(String path, Object sequence, ArrayType type) {
    List<@Nullable Object> elements = new ArrayList<>();
    ScalaCollections.forEach(
        sequence,
        element -> elements.add(of(path, element, type.elementType(), type.containsNull())));
    return elements;
  }

  private @Nullable Object map(String path, Object map, MapType type) {
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    List<@Nullable Object> keys = new ArrayList<>();
    ScalaCollections.forEachEntry(
        map,
        (key, value) -> {
          keys.add(key);
          entries.put(
              of(path, key, type.keyType(), false),
              of(path, value, type.valueType(), type.valueContainsNull()));
        });
    return entries.size() == keys.size() ? ScalaCollections.map(entries) : null;
  }

  /** Another language has no object of the user's class to give, and gives what Spark stores. */
  private static @Nullable Object userValue(Object value, UserDefinedType<?> type) {
    if (type.userClass() != null && type.userClass().isInstance(value)) {
      return value;
    }
    Coercion inner = new Coercion(false);
    Object stored = inner.of("", value, type.sqlType(), false);
    return inner.flaw != null
        ? null
        : type.deserialize(
            CatalystTypeConverters.createToCatalystConverter(type.sqlType()).apply(stored));
  }

  /** The one class that stands here for each of those that Spark takes for a type. */
  private Object plain(Object value) {
    if (value instanceof Timestamp timestamp) {
      return SqlDates.toInstant(timestamp);
    } else if (value instanceof Decimal decimal) {
      return decimal.toJavaBigDecimal();
    } else if (value instanceof Enum<?> constant && readsBeans) {
      return constant.name();
    }
    return value instanceof Character || value instanceof UTF8String ? value.toString() : value;
  }

  private static @Nullable Object scalar(Object value, DataType type) {
    if (type instanceof NumericType) {
      return value instanceof Number number ? Exact.number(number, type) : null;
    } else if (Schemas.isText(type)) {
      return value instanceof String text ? Exact.text(text, type) : null;
    } else if (type instanceof DateType) {
      return value instanceof Date date ? day(date) : value instanceof LocalDate ? value : null;
    } else if (type instanceof TimestampType) {
      return value instanceof Instant time ? Exact.time(time) : null;
    } else if (type instanceof TimestampNTZType) {
      return value instanceof LocalDateTime time ? Exact.time(time) : null;
    } else if (Spark4Types.isTime(type)) {
      return value instanceof LocalTime time ? Exact.time(time) : null;
    } else if (type instanceof DayTimeIntervalType interval) {
      return value instanceof Duration duration ? Exact.duration(duration, interval) : null;
    } else if (type instanceof YearMonthIntervalType interval) {
      return value instanceof Period period ? Exact.period(period, interval) : null;
    }
    boolean suits =
        (type instanceof BooleanType && value instanceof Boolean)
            || (type instanceof BinaryType && value instanceof byte[])
            || (type instanceof CalendarIntervalType && value instanceof CalendarInterval)
            || Spark4Types.isValueOf(type, value);
    return suits ? value : null;
  }

  private static LocalDate day(Date date) {
    if (SqlDates.hasTimeOfDay(date)) {
      throw new IllegalArgumentException("it has a time of day");
    }
    return SqlDates.toLocalDate(date);
  }

  private static String describe(Object value) {
    if (value instanceof Row row) {
      return row.schema() == null
          ? Text.of(valuesOf(row)) + " (Row)"
          : "{" + Text.pairs(List.of(row.schema().fieldNames()), valuesOf(row)) + "}";
    }
    Object shown = value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
    return "%s (%s)".formatted(Text.of(shown), value.getClass().getSimpleName());
  }

  private void note(String path, DataType type, String value, IllegalArgumentException reason) {
    if (flaw == null) {
      flaw = BadValue.at(place, path, type, value, reason);
    }
  }
}
