package dev.touchpaper.assertions;

import com.fasterxml.jackson.core.Base64Variants;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads JSON objects, with the tokenizer that Spark's reader is built on. */
final class JsonFile {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  private final DataFile file;
  private final StructType schema;

  JsonFile(DataFile file, StructType schema) {
    this.file = file;
    this.schema = schema;
  }

  Table read() {
    List<Row> rows = new ArrayList<>();
    try (JsonParser json = JSON.createParser(String.join("\n", file.lines()))) {
      if (json.nextToken() == null) {
        throw file.error(1, "the file is empty. Write [] for no rows.");
      }
      boolean inArray = json.currentToken() == JsonToken.START_ARRAY;
      for (JsonToken token = inArray ? json.nextToken() : json.currentToken();
          token != null;
          token = json.nextToken()) {
        if (token == JsonToken.START_OBJECT) {
          rows.add(struct(json, "", schema));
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
    return new Table(schema, rows);
  }

  private @Nullable Object value(JsonParser json, String path, DataType type, boolean nullable)
      throws IOException {
    JsonToken token = json.currentToken();
    if (token == JsonToken.VALUE_NULL) {
      return scalar(line(json), path, type, nullable, null);
    } else if (Spark4Types.isVariant(type)) {
      return scalar(line(json), path, type, nullable, copy(json));
    } else if (token == JsonToken.START_OBJECT && type instanceof StructType struct) {
      return struct(json, path + ".", struct);
    } else if (token == JsonToken.START_OBJECT && type instanceof MapType map) {
      return map(json, path, map);
    } else if (token == JsonToken.START_ARRAY && type instanceof ArrayType array) {
      List<@Nullable Object> elements = new ArrayList<>();
      while (json.nextToken() != JsonToken.END_ARRAY) {
        String at = path + "[" + elements.size() + "]";
        elements.add(value(json, at, array.elementType(), array.containsNull()));
      }
      return elements;
    } else if (token == JsonToken.VALUE_STRING
        || (token.isBoolean() && type instanceof BooleanType)
        || (token.isNumeric() && type instanceof NumericType)) {
      return scalar(line(json), path, type, nullable, json.getText());
    }
    var reason = new IllegalArgumentException("it is another kind of JSON value");
    throw BadValue.at(file.place(line(json)), path, type, json.getText(), reason);
  }

  private Object map(JsonParser json, String path, MapType type) throws IOException {
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      String at = path + "[" + Text.quote(name) + "]";
      Object key = scalar(line(json), at, type.keyType(), false, name);
      if (entries.containsKey(key)) {
        throw file.error(line(json), "the key '%s' is given twice.".formatted(at));
      }
      json.nextToken();
      entries.put(key, value(json, at, type.valueType(), type.valueContainsNull()));
    }
    return ScalaCollections.map(entries);
  }

  /** Spark would skip a misspelt field, and leave null in the one that was meant. */
  private Row struct(JsonParser json, String prefix, StructType type) throws IOException {
    int line = line(json);
    List<String> names = List.of(type.fieldNames());
    @Nullable Object[] cells = new Object[names.size()];
    BitSet given = new BitSet();
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      int position = FieldNames.find(name, names);
      if (position < 0 || given.get(position)) {
        String problem = position < 0 ? "none of " + names : "given twice";
        throw file.error(line(json), "the field '%s%s' is %s.".formatted(prefix, name, problem));
      }
      given.set(position);
      StructField field = type.fields()[position];
      json.nextToken();
      cells[position] = value(json, prefix + name, field.dataType(), field.nullable());
    }
    for (int i = given.nextClearBit(0); i < cells.length; i = given.nextClearBit(i + 1)) {
      StructField field = type.fields()[i];
      cells[i] = scalar(line, prefix + field.name(), field.dataType(), field.nullable(), null);
    }
    return RowFactory.create(cells);
  }

  private @Nullable Object scalar(
      int line, String path, DataType type, boolean nullable, @Nullable String text) {
    return file.value(line, path, type, nullable, text, Base64Variants.getDefaultVariant()::decode);
  }

  /** The current value as plain JSON, with its numbers spelt as they are in the file. */
  private static String copy(JsonParser json) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = JSON.createGenerator(text)) {
      do {
        if (json.currentToken().isNumeric()) {
          copy.writeNumber(json.getText());
        } else {
          copy.copyCurrentEvent(json);
        }
      } while (!copy.getOutputContext().inRoot() && json.nextToken() != null);
    }
    return text.toString();
  }

  private static int line(JsonParser json) {
    return json.currentTokenLocation().getLineNr();
  }
}
