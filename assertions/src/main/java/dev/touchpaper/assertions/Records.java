package dev.touchpaper.assertions;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Turns Java records into a {@link Table}. Spark's bean encoder does not read records. */
final class Records {
  private static final DecimalType DECIMAL = DataTypes.createDecimalType(38, 18);
  private static final Map<Class<?>, DataType> SCALARS =
      Map.ofEntries(
          Map.entry(Boolean.class, DataTypes.BooleanType),
          Map.entry(Byte.class, DataTypes.ByteType),
          Map.entry(Short.class, DataTypes.ShortType),
          Map.entry(Integer.class, DataTypes.IntegerType),
          Map.entry(Long.class, DataTypes.LongType),
          Map.entry(Float.class, DataTypes.FloatType),
          Map.entry(Double.class, DataTypes.DoubleType),
          Map.entry(String.class, DataTypes.StringType),
          Map.entry(byte[].class, DataTypes.BinaryType),
          Map.entry(LocalDate.class, DataTypes.DateType),
          Map.entry(java.sql.Date.class, DataTypes.DateType),
          Map.entry(Instant.class, DataTypes.TimestampType),
          Map.entry(java.sql.Timestamp.class, DataTypes.TimestampType),
          Map.entry(LocalDateTime.class, DataTypes.TimestampNTZType),
          Map.entry(Duration.class, DataTypes.createDayTimeIntervalType()),
          Map.entry(Period.class, DataTypes.createYearMonthIntervalType()));

  /** A Java type's Spark type, and how a value of it becomes what a Row holds. */
  private record Mapping(
      DataType type, boolean nullable, Function<Object, @Nullable Object> conversion) {
    @Nullable Object convert(@Nullable Object value) {
      return value == null ? null : conversion.apply(value);
    }
  }

  private final Set<Class<?>> enclosing = new HashSet<>();

  private Records() {}

  static <R extends Record> Table toTable(Class<R> type, List<R> records) {
    Mapping mapping = new Records().ofRecord(type, type.getSimpleName());
    List<Row> rows = new ArrayList<>();
    for (R record : records) {
      if (record == null) {
        throw new IllegalArgumentException("Record %s is null.".formatted(rows.size() + 1));
      }
      rows.add((Row) requireNonNull(mapping.convert(record)));
    }
    return new Table((StructType) mapping.type(), rows);
  }

  private Mapping of(Type type, String path) {
    if (type instanceof Class<?> plain) {
      DataType scalar = SCALARS.get(MethodType.methodType(plain).wrap().returnType());
      if (scalar != null) {
        return new Mapping(scalar, !plain.isPrimitive(), value -> value);
      } else if (plain == BigDecimal.class) {
        return new Mapping(DECIMAL, true, value -> decimal((BigDecimal) value, path));
      } else if (plain.isEnum()) {
        return new Mapping(DataTypes.StringType, true, value -> ((Enum<?>) value).name());
      } else if (plain.isRecord()) {
        return ofRecord(plain, path);
      } else if (plain.isArray()) {
        return ofSequence(
            of(plain.getComponentType(), path),
            array -> IntStream.range(0, Array.getLength(array)).mapToObj(i -> Array.get(array, i)));
      }
    } else if (type instanceof ParameterizedType generic
        && generic.getRawType() instanceof Class<?> raw) {
      Type[] arguments = generic.getActualTypeArguments();
      if (raw == Optional.class) {
        Mapping content = of(arguments[0], path);
        return new Mapping(
            content.type(), true, value -> content.convert(((Optional<?>) value).orElse(null)));
      } else if (Collection.class.isAssignableFrom(raw)) {
        return ofSequence(of(arguments[0], path), value -> ((Collection<?>) value).stream());
      } else if (Map.class.isAssignableFrom(raw)) {
        return ofMap(of(arguments[0], path), of(arguments[1], path));
      }
    }
    throw new IllegalArgumentException(
        "%s holds a %s, which has no Spark type.".formatted(path, type.getTypeName()));
  }

  private Mapping ofRecord(Class<?> type, String path) {
    if (!enclosing.add(type)) {
      throw new IllegalArgumentException(path + " is recursive, which no Spark schema can be.");
    }
    StructType schema = new StructType();
    List<Function<Object, @Nullable Object>> readers = new ArrayList<>();
    for (RecordComponent component : type.getRecordComponents()) {
      Mapping mapping = of(component.getGenericType(), path + "." + component.getName());
      schema = schema.add(component.getName(), mapping.type(), mapping.nullable());
      Method accessor = component.getAccessor();
      accessor.setAccessible(true); // A test's records are seldom public.
      readers.add(record -> mapping.convert(read(accessor, record)));
    }
    enclosing.remove(type);
    return new Mapping(
        schema,
        true,
        record ->
            RowFactory.create(readers.stream().map(reader -> reader.apply(record)).toArray()));
  }

  private static Mapping ofSequence(Mapping element, Function<Object, Stream<?>> elements) {
    return new Mapping(
        DataTypes.createArrayType(element.type(), element.nullable()),
        true,
        value -> elements.apply(value).map(element::convert).toList());
  }

  private static Mapping ofMap(Mapping key, Mapping value) {
    return new Mapping(
        DataTypes.createMapType(key.type(), value.type()),
        true,
        map -> {
          Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
          ((Map<?, ?>) map).forEach((k, v) -> converted.put(key.convert(k), value.convert(v)));
          return ScalaCollections.map(converted);
        });
  }

  private static BigDecimal decimal(BigDecimal value, String path) {
    try {
      return Exact.decimal(value, DECIMAL);
    } catch (IllegalArgumentException e) {
      throw BadValue.at("A record", path, DECIMAL, value.toString(), e);
    }
  }

  static @Nullable Object read(Method accessor, Object record) {
    try {
      return accessor.invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("Cannot call " + accessor, e);
    }
  }
}
