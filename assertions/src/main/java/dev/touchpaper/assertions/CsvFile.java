package dev.touchpaper.assertions;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads RFC 4180 CSV. The check uses the tokenizer that Spark's reader is built on. */
final class CsvFile {
  /** Spark's default null value is the empty string, which would make {@code ""} null as well. */
  private static final String NO_NULL_VALUE = "\0";

  private record CsvRecord(int line, String text, List<@Nullable String> cells) {}

  private final DataFile file;
  private final StructType schema;
  private final String separator;
  private final String nullValue;

  CsvFile(DataFile file, StructType schema) {
    this.file = file;
    this.schema = schema;
    separator = file.option("sep").orElse(",");
    nullValue = file.option("nullValue").orElse(NO_NULL_VALUE);
  }

  Table read() {
    List<CsvRecord> records = tokenize(file.lines());
    if (records.isEmpty()) {
      throw file.error(1, "the file is empty, and needs a header.");
    }
    StructType fileOrder = header(records.get(0));
    Map<Integer, String> texts = new LinkedHashMap<>();
    for (CsvRecord record : records.subList(1, records.size())) {
      check(record, fileOrder);
      texts.put(record.line(), record.text());
    }
    List<Row> rows =
        file.parse(
            texts,
            fileOrder,
            (reader, lines) ->
                reader.option("escape", "\"").option("nullValue", nullValue).csv(lines));
    return new Table(schema, rows.stream().map(row -> reorder(row, fileOrder)).toList());
  }

  private List<CsvRecord> tokenize(List<String> lines) {
    CsvParser parser = new CsvParser(settings());
    List<CsvRecord> records = new ArrayList<>();
    int index = 0;
    try {
      parser.beginParsing(new StringReader(String.join("\n", lines) + "\n"));
      for (String[] cells = parser.parseNext(); cells != null; cells = parser.parseNext()) {
        int end = index + 1 + (int) String.join("", cells).chars().filter(c -> c == '\n').count();
        if (end > lines.size() && !lines.isEmpty()) {
          throw file.error(index + 1, "a quote is never closed.");
        }
        String text = String.join("\n", lines.subList(index, Math.min(end, lines.size())));
        // With one column, a blank line may be how a spreadsheet wrote a null.
        if (!text.isBlank() || (schema.size() == 1 && !records.isEmpty())) {
          records.add(new CsvRecord(index + 1, text, Arrays.asList(cells)));
        }
        index = end;
      }
    } catch (TextParsingException e) {
      IllegalArgumentException error =
          file.error(
              index + 1,
              "a quoted cell must end at a '%s' (the option 'sep'), and double the quotes inside it."
                  .formatted(separator));
      error.initCause(e);
      throw error;
    }
    return records;
  }

  private CsvParserSettings settings() {
    CsvParserSettings settings = new CsvParserSettings();
    settings.getFormat().setDelimiter(separator);
    settings.getFormat().setLineSeparator("\n");
    settings.setCommentProcessingEnabled(false);
    settings.setSkipEmptyLines(false);
    settings.trimValues(false);
    settings.setEmptyValue("");
    settings.setMaxCharsPerColumn(-1);
    settings.setMaxColumns(20_480); // As Spark sets it.
    settings.setReadInputOnSeparateThread(false);
    settings.setUnescapedQuoteHandling(UnescapedQuoteHandling.RAISE_ERROR);
    return settings;
  }

  /** The schema's fields in the file's order. Spark itself would pair them by position. */
  private StructType header(CsvRecord header) {
    List<String> names =
        header.cells().stream().map(cell -> cell == null ? "" : cell.strip()).toList();
    List<String> wanted = List.of(schema.fieldNames());
    if (names.size() != wanted.size() || !names.containsAll(wanted)) {
      throw file.error(
          header.line(),
          "the header must name the columns %s, separated by '%s' (the option 'sep'), but is %s."
              .formatted(wanted, separator, Text.quote(Text.shorten(header.text(), 200))));
    }
    return DataTypes.createStructType(names.stream().map(name -> schema.apply(name)).toList());
  }

  private void check(CsvRecord record, StructType fields) {
    if (record.text().isBlank() || record.cells().stream().allMatch(Objects::isNull)) {
      throw file.error(
          record.line(),
          "every cell is empty. Delete the row, or spell its nulls with the option 'nullValue'.");
    }
    if (record.cells().size() != fields.size()) {
      throw file.error(
          record.line(),
          "there are %s cells for %s columns in %s."
              .formatted(
                  record.cells().size(),
                  fields.size(),
                  Text.quote(Text.shorten(record.text(), 200))));
    }
    for (int i = 0; i < fields.size(); i++) {
      StructField field = fields.fields()[i];
      String cell = record.cells().get(i);
      String text = nullValue.equals(cell) ? null : cell;
      file.check(record.line(), field.name(), field.dataType(), field.nullable(), text);
    }
  }

  private Row reorder(Row row, StructType fileOrder) {
    return RowFactory.create(
        Arrays.stream(schema.fieldNames())
            .map(name -> row.get(fileOrder.fieldIndex(name)))
            .toArray());
  }
}
