package dev.touchpaper.assertions;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Reads JSON objects. The check uses the tokenizer that Spark's reader is built on. */
final class JsonFile {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .build();

  private final DataFile file;
  private final StructType schema;

  JsonFile(DataFile file, StructType schema) {
    this.file = file;
    this.schema = schema;
  }

  Table read() {
    String text = String.join("\n", file.lines());
    if (text.isBlank()) {
      throw file.error(1, "the file is empty. Write [] for no rows.");
    }
    Map<Integer, String> records = new LinkedHashMap<>();
    try (JsonParser json = JSON.createParser(text.toCharArray())) {
      boolean inArray = json.nextToken() == JsonToken.START_ARRAY;
      for (JsonToken token = inArray ? json.nextToken() : json.currentToken();
          token != null;
          token = json.nextToken()) {
        if (token == JsonToken.START_OBJECT) {
          int line = line(json);
          int start = offset(json);
          checkStruct(json, "", schema);
          String record = text.substring(start, offset(json) + 1);
          // Spark reads an array as one row for each element, so a line's objects go as one.
          records.merge(line, record, (earlier, next) -> earlier + "," + next);
        } else if (token != JsonToken.END_ARRAY) {
          throw file.error(line(json), "expected an object, but found " + json.getText());
        }
      }
    } catch (JsonProcessingException e) {
      int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
      throw new IllegalArgumentException(file.place(line) + ": " + e.getOriginalMessage(), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    records.replaceAll((line, objects) -> "[" + objects + "]");
    return new Table(schema, file.parse(records, schema, (reader, lines) -> reader.json(lines)));
  }

  private void check(JsonParser json, String path, DataType type, boolean nullable)
      throws IOException {
    JsonToken token = json.currentToken();
    if (token == JsonToken.VALUE_NULL) {
      file.check(line(json), path, type, nullable, null);
    } else if (Spark4Types.isVariant(type)) {
      json.skipChildren();
    } else if (token == JsonToken.START_OBJECT && type instanceof StructType struct) {
      checkStruct(json, path + ".", struct);
    } else if (token == JsonToken.START_OBJECT && type instanceof MapType map) {
      for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
        json.nextToken();
        check(json, path + "[" + Text.quote(key) + "]", map.valueType(), map.valueContainsNull());
      }
    } else if (token == JsonToken.START_ARRAY && type instanceof ArrayType array) {
      for (int i = 0; json.nextToken() != JsonToken.END_ARRAY; i++) {
        check(json, path + "[" + i + "]", array.elementType(), array.containsNull());
      }
    } else if (suits(token, json.getText(), type)) {
      file.check(line(json), path, type, nullable, json.getText());
    } else {
      var reason = new IllegalArgumentException("it is another kind of JSON value");
      throw BadValue.at(file.place(line(json)), path, type, json.getText(), reason);
    }
  }

  /** Spark would take any value for a string, and re-spell it: 1.10 becomes "1.1". */
  private static boolean suits(JsonToken token, String text, DataType type) {
    if (type instanceof BooleanType) {
      return token.isBoolean();
    } else if (type instanceof NumericType) {
      boolean quotable = type instanceof DecimalType || text.matches("NaN|[+-]?Infinity");
      return token.isNumeric() || (token == JsonToken.VALUE_STRING && quotable);
    }
    return token == JsonToken.VALUE_STRING;
  }

  /** Spark would skip a misspelt field, and leave null in the one that was meant. */
  private void checkStruct(JsonParser json, String prefix, StructType type) throws IOException {
    int line = line(json);
    List<String> names = List.of(type.fieldNames());
    Set<StructField> absent = new LinkedHashSet<>(List.of(type.fields()));
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      if (!names.contains(name)) {
        throw file.error(
            line(json), "the field '%s%s' is none of %s.".formatted(prefix, name, names));
      }
      StructField field = type.apply(name);
      absent.remove(field);
      json.nextToken();
      check(json, prefix + name, field.dataType(), field.nullable());
    }
    for (StructField field : absent) {
      file.check(line, prefix + field.name(), field.dataType(), field.nullable(), null);
    }
  }

  private static int line(JsonParser json) {
    return json.currentTokenLocation().getLineNr();
  }

  private static int offset(JsonParser json) {
    return (int) json.currentTokenLocation().getCharOffset();
  }
}
