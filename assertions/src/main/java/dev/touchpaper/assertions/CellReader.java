package dev.touchpaper.assertions;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads the cells of one table line, which starts and ends with a bar, guided by their types. */
final class CellReader {
  private static final String CELL_END = "|";
  private static final String ELEMENT_END = "|,]";
  private static final String MEMBER_END = "|,}";
  private static final String LABEL_END = "|:,}";

  private final String line;
  private final Scalars scalars;
  private int position = 1;
  private int cellStart = 1;

  CellReader(String line, Scalars scalars) {
    this.line = line;
    this.scalars = scalars;
  }

  boolean atEnd() {
    return position == line.length();
  }

  @Nullable Object next(StructField field) {
    cellStart = position;
    Object value =
        Spark4Types.isVariant(field.dataType())
            ? bare(json(), field.dataType(), field.nullable())
            : value(field.dataType(), field.nullable(), CELL_END);
    expect('|');
    return value;
  }

  /** The text of the cell that {@link #next} failed on. */
  String currentCell() {
    return line.substring(cellStart, line.indexOf('|', Math.min(position, line.length() - 1)))
        .strip();
  }

  private @Nullable Object value(DataType type, boolean nullable, String ends) {
    if (type instanceof ArrayType array && accept('[')) {
      List<@Nullable Object> elements = new ArrayList<>();
      items(']', () -> elements.add(value(array.elementType(), array.containsNull(), ELEMENT_END)));
      return elements;
    } else if (type instanceof MapType map && accept('{')) {
      return ScalaCollections.map(map(map));
    } else if (type instanceof StructType struct && accept('{')) {
      return struct(struct);
    } else if (accept('"')) {
      return scalars.parse(restOfQuoted(), type);
    }
    return bare(until(ends), type, nullable);
  }

  private @Nullable Object bare(String text, DataType type, boolean nullable) {
    if (text.isEmpty()) {
      throw new IllegalArgumentException("write null, or \"\" for an empty string");
    } else if (text.equals("null")) {
      BadValue.requireNullable(nullable);
      return null;
    }
    return scalars.parse(text, type);
  }

  private Map<Object, @Nullable Object> map(MapType type) {
    Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
    items(
        '}',
        () -> {
          Object key = requireNonNull(value(type.keyType(), false, LABEL_END));
          expect(':');
          putOnce(entries, key, value(type.valueType(), type.valueContainsNull(), MEMBER_END));
        });
    return entries;
  }

  private Row struct(StructType type) {
    List<String> names = List.of(type.fieldNames());
    Map<Object, @Nullable Object> members = new HashMap<>();
    items(
        '}',
        () -> {
          String name = accept('"') ? restOfQuoted() : until(LABEL_END);
          if (!names.contains(name)) {
            throw new IllegalArgumentException("'%s' is none of %s".formatted(name, names));
          }
          expect(':');
          StructField field = type.fields()[names.indexOf(name)];
          putOnce(members, name, value(field.dataType(), field.nullable(), MEMBER_END));
        });
    for (String name : names) {
      if (!members.containsKey(name)) {
        throw new IllegalArgumentException("the field '%s' is missing".formatted(name));
      }
    }
    return RowFactory.create(names.stream().map(members::get).toArray());
  }

  private static void putOnce(
      Map<Object, @Nullable Object> map, Object key, @Nullable Object value) {
    if (map.containsKey(key)) {
      throw new IllegalArgumentException("'%s' is given twice".formatted(key));
    }
    map.put(key, value);
  }

  private void items(char close, Runnable item) {
    if (!accept(close)) {
      do {
        item.run();
      } while (accept(','));
      expect(close);
    }
  }

  /** The rest of the cell as it stands, with any bars that are inside JSON strings. */
  private String json() {
    until("|\"");
    while (accept('"')) {
      restOfQuoted();
      until("|\"");
    }
    return line.substring(cellStart, position).strip();
  }

  private String until(String ends) {
    int start = position;
    while (!atEnd() && ends.indexOf(line.charAt(position)) < 0) {
      position++;
    }
    return line.substring(start, position).strip();
  }

  private String restOfQuoted() {
    StringBuilder text = new StringBuilder();
    for (char c = nextInQuotes(); c != '"'; c = nextInQuotes()) {
      text.append(c == '\\' ? escaped(nextInQuotes()) : c);
    }
    return text.toString();
  }

  private char escaped(char letter) {
    if (letter == 'u') {
      char[] digits = {nextInQuotes(), nextInQuotes(), nextInQuotes(), nextInQuotes()};
      return (char) HexFormat.fromHexDigits(new String(digits));
    }
    int index = "\"\\/bfnrt".indexOf(letter);
    if (index < 0) {
      throw new IllegalArgumentException("\\%s is not an escape of JSON's".formatted(letter));
    }
    return "\"\\/\b\f\n\r\t".charAt(index);
  }

  private char nextInQuotes() {
    if (atEnd()) {
      throw new IllegalArgumentException("a quote is never closed");
    }
    return line.charAt(position++);
  }

  private boolean accept(char wanted) {
    while (!atEnd() && Character.isWhitespace(line.charAt(position))) {
      position++;
    }
    boolean found = !atEnd() && line.charAt(position) == wanted;
    position += found ? 1 : 0;
    return found;
  }

  private void expect(char wanted) {
    if (!accept(wanted)) {
      throw new IllegalArgumentException("'%s' is missing".formatted(wanted));
    }
  }
}
