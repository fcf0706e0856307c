package dev.touchpaper.python;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Reads what {@code listed_rows.py} writes. A value that JSON lacks is an object with one member,
 * whose name is its kind and whose value is a list of its parts.
 */
final class ListedRowsJson {
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  /** An object that Java has no class for. */
  private record Python(String repr) {
    @Override
    public String toString() {
      return repr;
    }
  }

  private ListedRowsJson() {}

  static List<@Nullable Object> read(String json) {
    try {
      return list(JSON.readTree(json));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<@Nullable Object> list(JsonNode array) {
    List<@Nullable Object> values = new ArrayList<>();
    array.forEach(element -> values.add(value(element)));
    return values;
  }

  private static @Nullable Object value(JsonNode node) {
    if (node.isArray()) {
      return list(node);
    } else if (node.isObject()) {
      String kind = node.fieldNames().next();
      return tagged(kind, node.get(kind).path(0), node.get(kind).path(1));
    } else if (node.isBoolean()) {
      return node.booleanValue();
    }
    return node.isNumber() ? node.numberValue() : node.textValue();
  }

  private static Object tagged(String kind, JsonNode first, JsonNode second) {
    return switch (kind) {
      case "row" -> row(first, list(second).toArray());
      case "map" -> map(list(first), list(second));
      case "decimal" -> new BigDecimal(first.asText());
      case "binary" -> bytes(first);
      case "date" -> LocalDate.parse(first.asText());
      case "time" -> LocalTime.parse(first.asText());
      case "local" -> LocalDateTime.parse(first.asText());
      case "instant" -> Instant.ofEpochSecond(first.asLong(), second.asLong());
      case "duration" -> Duration.ofSeconds(first.asLong(), second.asLong());
      case "variant", "Geometry", "Geography" -> spark4Value(kind, first, second);
      default -> new Python(first.asText());
    };
  }

  private static Row row(JsonNode names, Object[] values) {
    if (names.isNull()) {
      return RowFactory.create(values);
    }
    List<StructField> fields = new ArrayList<>();
    names.forEach(
        name -> fields.add(DataTypes.createStructField(name.asText(), DataTypes.NullType, true)));
    return new GenericRowWithSchema(values, new StructType(fields.toArray(StructField[]::new)));
  }

  private static Object map(List<@Nullable Object> keys, List<@Nullable Object> values) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      map.put(keys.get(i), values.get(i));
    }
    // Keys that differ in Python may be one in Java, and no entry may be lost.
    return map.size() == keys.size() ? map : new Python(keys + " to " + values);
  }

  /** By reflection, so that one jar links on every Spark. */
  private static Object spark4Value(String kind, JsonNode first, JsonNode second) {
    try {
      return kind.equals("variant")
          ? Class.forName("org.apache.spark.unsafe.types.VariantVal")
              .getConstructor(byte[].class, byte[].class)
              .newInstance(bytes(first), bytes(second))
          : Class.forName("org.apache.spark.sql.types." + kind)
              .getMethod("fromWKB", byte[].class, int.class)
              .invoke(null, bytes(first), second.asInt());
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("This Spark cannot read the " + kind, e);
    }
  }

  private static byte[] bytes(JsonNode hex) {
    return HexFormat.of().parseHex(hex.asText());
  }
}
