package dev.touchpaper.assertions;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;

/**
 * The line of a CSV file that names the schema's columns. The file's dialect is taken from it
 * alone, since the cells below may hold any character.
 *
 * @param index the number of lines above it
 * @param padded whether a space follows each separator
 * @param names its cells, with an empty one for each unnamed column that a spreadsheet added
 * @param positions where each of the schema's columns is, which Spark would not go by
 */
record CsvHeader(
    int index, String separator, boolean padded, List<String> names, List<Integer> positions) {

  static CsvHeader find(DataFile file, List<String> lines, StructType schema) {
    List<String> wanted = List.of(schema.fieldNames());
    CsvParserSettings settings = settings(file.option("sep").orElse(","), true);
    settings.setDelimiterDetectionEnabled(file.option("sep").isEmpty(), ',', ';', '\t', '|');
    settings.setUnescapedQuoteHandling(UnescapedQuoteHandling.STOP_AT_DELIMITER);
    int likeliest = -1;
    for (int index = 0; index < lines.size(); index++) {
      String line = lines.get(index);
      if (line.isBlank()) {
        continue;
      }
      CsvParser parser = new CsvParser(settings);
      List<String> names =
          Stream.of(parser.parseAll(new StringReader(line + "\n")).get(0))
              .map(cell -> cell == null ? "" : cell.strip())
              .toList();
      List<Integer> positions = positions(wanted, names);
      int filled = names.size() - Collections.frequency(names, "");
      if (filled == wanted.size() && !positions.contains(-1)) {
        String separator =
            file.option("sep").orElseGet(() -> parser.getDetectedFormat().getDelimiterString());
        boolean padded =
            line.contains(separator + " ")
                && names.stream().noneMatch(name -> name.contains(separator + " "));
        return new CsvHeader(index, separator, padded, names, positions);
      }
      // A line that fills every column is no title, and skipping it could lose a row.
      boolean fillsEveryColumn = filled >= Math.max(2, wanted.size());
      likeliest = likeliest < 0 || fillsEveryColumn ? index : likeliest;
      if (fillsEveryColumn) {
        break;
      }
    }
    if (likeliest < 0) {
      throw file.error(1, "the file is empty, and needs a header.");
    }
    throw file.error(
        likeliest + 1,
        "the header must name exactly the columns %s, separated by %s (the option 'sep'), but is %s."
            .formatted(
                wanted,
                file.option("sep").map(Text::quote).orElse("a comma, semicolon, tab or bar"),
                Text.quote(Text.shorten(lines.get(likeliest), 200))));
  }

  private static List<Integer> positions(List<String> wanted, List<String> names) {
    List<String> left = new ArrayList<>(names);
    List<Integer> positions = new ArrayList<>();
    for (String name : wanted) {
      int position = FieldNames.find(name, left);
      positions.add(position);
      if (position >= 0) {
        left.set(position, "");
      }
    }
    return positions;
  }

  /** A parser for the lines below. */
  CsvParser parser() {
    return new CsvParser(settings(separator, padded));
  }

  private static CsvParserSettings settings(String separator, boolean padded) {
    CsvParserSettings settings = new CsvParserSettings();
    settings.getFormat().setDelimiter(separator);
    settings.getFormat().setLineSeparator("\n");
    // The parser takes NUL for an escape and for white space unless it is told otherwise.
    settings.getFormat().setCharToEscapeQuoteEscaping('"');
    settings.setSkipBitsAsWhitespace(false);
    // No line starts with this. Detection skips comments even where parsing does not.
    settings.getFormat().setComment('\r');
    settings.setCommentProcessingEnabled(false);
    settings.setSkipEmptyLines(false);
    settings.setIgnoreLeadingWhitespaces(padded);
    settings.setIgnoreTrailingWhitespaces(false);
    settings.setEmptyValue("");
    settings.setMaxCharsPerColumn(-1);
    settings.setMaxColumns(20_480); // As Spark sets it.
    settings.setInputBufferSize(1 << 16);
    settings.setReadInputOnSeparateThread(false);
    settings.setUnescapedQuoteHandling(UnescapedQuoteHandling.RAISE_ERROR);
    return settings;
  }
}
