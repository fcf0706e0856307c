package dev.touchpaper.assertions;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads RFC 4180 CSV, with the tokenizer that Spark's reader is built on. */
final class CsvFile {
  private record CsvRecord(int line, String text, List<@Nullable String> cells) {
    boolean isEmpty() {
      return text.isBlank() || cells.stream().allMatch(Objects::isNull);
    }
  }

  private final DataFile file;
  private final StructType schema;
  private final List<String> lines;
  private final CsvHeader header;

  CsvFile(DataFile file, StructType schema) {
    this.file = file;
    this.schema = schema;
    lines = file.lines();
    header = CsvHeader.find(file, lines, schema);
  }

  Table read() {
    List<Row> rows = new ArrayList<>();
    for (CsvRecord record : withoutPadding(tokenize())) {
      checkShape(record);
      rows.add(
          RowFactory.create(
              IntStream.range(0, schema.size()).mapToObj(i -> cell(record, i)).toArray()));
    }
    return new Table(schema, rows);
  }

  private List<CsvRecord> tokenize() {
    CsvParser parser = header.parser();
    List<CsvRecord> records = new ArrayList<>();
    int index = header.index() + 1;
    try {
      parser.beginParsing(
          new StringReader(
              lines.stream().skip(index).map(line -> line + "\n").collect(Collectors.joining())));
      for (String[] cells = parser.parseNext(); cells != null; cells = parser.parseNext()) {
        int end = index + 1 + (int) String.join("", cells).chars().filter(c -> c == '\n').count();
        if (end > lines.size()) {
          throw file.error(index + 1, "a quote is never closed.");
        }
        String text = String.join("\n", lines.subList(index, end));
        // A blank line may be how a spreadsheet wrote nulls: for one column, or between tabs.
        if (!text.isBlank() || cells.length == header.names().size() || schema.size() == 1) {
          records.add(new CsvRecord(index + 1, text, Arrays.asList(cells)));
        }
        index = end;
      }
    } catch (TextParsingException e) {
      IllegalArgumentException error =
          file.error(
              index + 1,
              "a quoted cell must end at a '%s' (the option 'sep'), and double the quotes inside it."
                  .formatted(header.separator()));
      error.initCause(e);
      throw error;
    }
    return records;
  }

  /** Spreadsheets end with empty rows, which are known for padding where they cannot be nulls. */
  private List<CsvRecord> withoutPadding(List<CsvRecord> records) {
    boolean mayBeNulls = Arrays.stream(schema.fields()).allMatch(StructField::nullable);
    int end = records.size();
    while (!mayBeNulls && end > 0 && records.get(end - 1).isEmpty()) {
      end--;
    }
    return records.subList(0, end);
  }

  private void checkShape(CsvRecord record) {
    List<@Nullable String> cells = record.cells();
    List<String> names = header.names();
    if (record.isEmpty()) {
      throw file.error(
          record.line(),
          "every cell is empty. Delete the row, or spell its nulls with the option 'nullValue'.");
    }
    if (cells.size() != names.size()) {
      throw file.error(
          record.line(),
          "there are %s cells for %s columns in %s."
              .formatted(cells.size(), names.size(), Text.quote(Text.shorten(record.text(), 200))));
    }
    for (int i = 0; i < cells.size(); i++) {
      if (names.get(i).isEmpty() && !Objects.toString(cells.get(i), "").isBlank()) {
        throw file.error(record.line(), "column %s has a value but no name.".formatted(i + 1));
      }
    }
  }

  /** Only in a string do padding and emptiness count. */
  private @Nullable Object cell(CsvRecord record, int column) {
    StructField field = schema.fields()[column];
    String text = record.cells().get(header.positions().get(column));
    if (text != null && !Schemas.isText(field.dataType())) {
      text = text.isBlank() ? null : text.strip();
    }
    if (text != null && file.option("nullValue").equals(Optional.of(text))) {
      text = null;
    }
    return file.value(
        record.line(),
        field.name(),
        field.dataType(),
        field.nullable(),
        text,
        bytes -> bytes.getBytes(StandardCharsets.UTF_8));
  }
}
