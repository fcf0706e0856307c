package dev.touchpaper.assertions;

import static java.util.stream.Collectors.joining;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads RFC 4180 CSV. The check uses the tokenizer that Spark's reader is built on. */
final class CsvFile {
  /** Spark's default null value is the empty string, which would make {@code ""} null as well. */
  private static final String NULL = "null-" + UUID.randomUUID();

  private record CsvRecord(int line, String text, List<@Nullable String> cells) {
    String excerpt() {
      return Text.quote(Text.shorten(text, 200));
    }
  }

  private final DataFile file;
  private final StructType schema;
  private final String separator;

  CsvFile(DataFile file, StructType schema) {
    this.file = file;
    this.schema = schema;
    separator = file.option("sep").orElse(",");
  }

  Table read() {
    List<CsvRecord> records = tokenize(file.lines());
    if (records.isEmpty()) {
      throw file.error(1, "the file is empty, and needs a header.");
    }
    List<String> header = header(records.get(0));
    Map<Integer, String> texts = new LinkedHashMap<>();
    for (CsvRecord record : records.subList(1, records.size())) {
      checkShape(record, header);
      texts.put(
          record.line(),
          Stream.of(schema.fields())
              .map(field -> cell(record, header.indexOf(field.name()), field))
              .collect(joining(separator)));
    }
    Map<String, String> dialect = Map.of("escape", "\"", "nullValue", NULL);
    return new Table(
        schema, file.parse(texts, schema, (reader, lines) -> reader.options(dialect).csv(lines)));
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

  /** Columns go by name, where Spark would go by position. Spreadsheets add unnamed ones. */
  private List<String> header(CsvRecord header) {
    List<String> names =
        header.cells().stream().map(cell -> cell == null ? "" : cell.strip()).toList();
    List<String> wanted = List.of(schema.fieldNames());
    if (names.size() - Collections.frequency(names, "") != wanted.size()
        || !names.containsAll(wanted)) {
      throw file.error(
          header.line(),
          "the header must name the columns %s, separated by '%s' (the option 'sep'), but is %s."
              .formatted(wanted, separator, header.excerpt()));
    }
    if (header.text().contains(separator + " ")) {
      // Whether the spaces in front of the strings below are data would be anyone's guess.
      throw file.error(
          header.line(),
          "a space follows '%1$s'. Remove it, or set 'sep' to '%1$s '.".formatted(separator));
    }
    return names;
  }

  private void checkShape(CsvRecord record, List<String> header) {
    List<@Nullable String> cells = record.cells();
    if (record.text().isBlank() || cells.stream().allMatch(Objects::isNull)) {
      throw file.error(
          record.line(),
          "every cell is empty. Delete the row, or spell its nulls with the option 'nullValue'.");
    }
    if (cells.size() != header.size()) {
      throw file.error(
          record.line(),
          "there are %s cells for %s columns in %s."
              .formatted(cells.size(), header.size(), record.excerpt()));
    }
    for (int i = 0; i < cells.size(); i++) {
      if (header.get(i).isEmpty() && !Objects.toString(cells.get(i), "").isBlank()) {
        throw file.error(record.line(), "column %s has a value but no name.".formatted(i + 1));
      }
    }
  }

  /** Checks a cell, and spells it for Spark. Only in a string do padding and emptiness count. */
  private String cell(CsvRecord record, int position, StructField field) {
    String text = record.cells().get(position);
    if (text != null && !(field.dataType() instanceof StringType)) {
      text = text.isBlank() ? null : text.strip();
    }
    if (file.option("nullValue").equals(Optional.ofNullable(text))) {
      text = null;
    }
    file.check(record.line(), field.name(), field.dataType(), field.nullable(), text);
    return '"' + (text == null ? NULL : text.replace("\"", "\"\"")) + '"';
  }
}
