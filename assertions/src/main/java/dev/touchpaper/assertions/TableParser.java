package dev.touchpaper.assertions;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads the lines of a {@link Table}, and leaves the values in them to {@link CellReader}. */
final class TableParser {
  private static final Pattern RULE = Pattern.compile("\\|(\\s*:?-{3,}:?\\s*\\|)+");
  private static final Pattern HEADING = Pattern.compile("(?:`(.*?)`|([^:]+?))\\s*:\\s*(.+)");

  private final Scalars scalars;

  TableParser(ZoneId zone) {
    scalars = new Scalars(zone);
  }

  Table parse(String text) {
    List<String> lines = text.lines().map(String::strip).toList();
    StructType schema = null;
    int headerIndex = 0;
    List<Row> rows = new ArrayList<>();
    for (int index = 0; index < lines.size(); index++) {
      String line = lines.get(index);
      String place = "Line " + (index + 1);
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      if (line.length() < 2 || !line.startsWith("|") || !line.endsWith("|")) {
        throw new IllegalArgumentException(
            "%s must start and end with '|', but is %s.".formatted(place, Text.quote(line)));
      }
      if (schema == null) {
        schema = header(line, place);
        headerIndex = index;
      } else if (index > headerIndex + 1 || !RULE.matcher(line).matches()) {
        rows.add(row(line, schema, place));
      }
    }
    if (schema == null) {
      throw new IllegalArgumentException("The table lacks a header, such as | id: long |.");
    }
    return new Table(schema, rows);
  }

  private static StructType header(String line, String place) {
    return new StructType(
        Arrays.stream(line.substring(1, line.length() - 1).split("\\|", -1))
            .map(heading -> field(heading.strip(), place))
            .toArray(StructField[]::new));
  }

  private static StructField field(String heading, String place) {
    String problem = "%s: the heading %s ".formatted(place, Text.quote(heading));
    Matcher parts = HEADING.matcher(heading);
    if (!parts.matches()) {
      throw new IllegalArgumentException(problem + "needs a name and a type, as in 'id: long'.");
    }
    StructField[] fields;
    try {
      fields = StructType.fromDDL("c " + parts.group(3)).fields();
    } catch (Exception e) { // Scala throws Spark's checked ParseException undeclared.
      throw new IllegalArgumentException(problem + "has a type that this Spark does not know.", e);
    }
    if (fields.length != 1) {
      throw new IllegalArgumentException(problem + "has more than one type.");
    }
    String name = parts.group(1) != null ? parts.group(1) : parts.group(2);
    return new StructField(name, fields[0].dataType(), fields[0].nullable(), fields[0].metadata());
  }

  private Row row(String line, StructType schema, String place) {
    CellReader reader = new CellReader(line, scalars);
    List<@Nullable Object> cells = new ArrayList<>();
    for (StructField field : schema.fields()) {
      if (reader.atEnd()) {
        throw new IllegalArgumentException(
            "%s ends before column '%s'.".formatted(place, field.name()));
      }
      try {
        cells.add(reader.next(field));
      } catch (IllegalArgumentException e) {
        throw BadValue.at(place, field.name(), field.dataType(), reader.currentCell(), e);
      }
    }
    if (!reader.atEnd()) {
      throw new IllegalArgumentException(
          "%s has more cells than the header's %s. Quote text that holds a '|'."
              .formatted(place, schema.size()));
    }
    return RowFactory.create(cells.toArray());
  }
}
