package dev.touchpaper.assertions;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A text file of test data. It is read on the driver, so a cluster need not see it. Its records are
 * checked first, since Spark's readers neither count lines nor refuse to round, and then go to
 * them.
 */
final class DataFile {
  private static final Map<DataType, String> FORMAT_OPTIONS =
      Map.of(
          DataTypes.DateType, "dateFormat",
          DataTypes.TimestampType, "timestampFormat",
          DataTypes.TimestampNTZType, "timestampNTZFormat");

  private final SparkSession spark;
  private final Path path;
  private final Map<String, String> options;
  private final Scalars scalars;

  DataFile(SparkSession spark, Path path, Map<String, String> options, List<String> ownOptions) {
    Set<String> known = new TreeSet<>(FORMAT_OPTIONS.values());
    known.addAll(ownOptions);
    for (String option : options.keySet()) {
      if (!known.contains(option)) {
        throw new IllegalArgumentException(
            "The option '%s' is none of %s.".formatted(option, known));
      }
    }
    this.spark = spark;
    this.path = path;
    this.options = options;
    scalars = new Scalars(TestData.zoneOf(spark));
  }

  /** The lines, without the byte order mark that spreadsheets write. */
  List<String> lines() {
    try {
      return Files.readString(path).replaceFirst("^\uFEFF", "").lines().toList();
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException(path + " is not UTF-8. Save it as UTF-8.", e);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + path.toAbsolutePath(), e);
    }
  }

  Optional<String> option(String name) {
    return Optional.ofNullable(options.get(name));
  }

  String place(int line) {
    return path + ", line " + line;
  }

  IllegalArgumentException error(int line, String problem) {
    return new IllegalArgumentException(place(line) + ": " + problem);
  }

  /** Fails unless the text, or its absence, is a value of the type. */
  void check(int line, String column, DataType type, boolean nullable, @Nullable String text) {
    try {
      Optional<String> format = Optional.ofNullable(FORMAT_OPTIONS.get(type)).flatMap(this::option);
      if (text == null) {
        BadValue.requireNullable(nullable);
      } else if (format.isPresent()) {
        checkFormat(text, format.get());
      } else if (!(type instanceof BinaryType) && !type.typeName().startsWith("interval")) {
        // Those two have forms of Spark's own in files, which it reads strictly.
        scalars.parse(text, type);
      }
    } catch (IllegalArgumentException e) {
      throw BadValue.at(place(line), column, type, String.valueOf(text), e);
    }
  }

  private static void checkFormat(String text, String pattern) {
    try {
      DateTimeFormatter.ofPattern(pattern, Locale.US).parse(text);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("it does not fit the format " + pattern, e);
    }
  }

  /** Has one of Spark's readers parse the records, which are keyed by their first lines. */
  List<Row> parse(
      Map<Integer, String> records,
      StructType schema,
      BiFunction<DataFrameReader, Dataset<String>, Dataset<Row>> format) {
    Function<List<String>, List<Row>> read =
        texts ->
            format
                .apply(
                    spark.read().schema(schema).options(options).option("mode", "FAILFAST"),
                    spark.createDataset(texts, Encoders.STRING()))
                .collectAsList();
    List<Integer> lines = List.copyOf(records.keySet());
    List<String> texts = List.copyOf(records.values());
    try {
      return read.apply(texts);
    } catch (Exception e) { // Scala throws the checked SparkException undeclared.
      if (texts.isEmpty() || !String.valueOf(e.getMessage()).contains("MALFORMED_RECORD")) {
        throw e;
      }
      int bad = firstRejected(texts, read);
      throw new IllegalArgumentException(
          "%s: Spark's reader rejects %s."
              .formatted(place(lines.get(bad)), Text.shorten(texts.get(bad), 200)),
          e);
    }
  }

  private static int firstRejected(List<String> texts, Function<List<String>, List<Row>> read) {
    int from = 0;
    int to = texts.size();
    while (to - from > 1) {
      int middle = (from + to) >>> 1;
      try {
        List<Row> unused = read.apply(texts.subList(from, middle));
        from = middle;
      } catch (Exception e) {
        to = middle;
      }
    }
    return from;
  }
}
