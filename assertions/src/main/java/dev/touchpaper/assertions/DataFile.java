package dev.touchpaper.assertions;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.DateFormatter;
import org.apache.spark.sql.catalyst.util.DateFormatter$;
import org.apache.spark.sql.catalyst.util.SparkDateTimeUtils$;
import org.apache.spark.sql.catalyst.util.TimestampFormatter;
import org.apache.spark.sql.catalyst.util.TimestampFormatter$;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.AnsiIntervalType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * A text file of test data, and how its values are spelt. It is read on the driver, so a cluster
 * need not see it, and not by Spark's readers, which neither count lines nor refuse to round.
 */
final class DataFile {
  private static final Map<DataType, String> FORMAT_OPTIONS =
      Map.of(
          DataTypes.DateType, "dateFormat",
          DataTypes.TimestampType, "timestampFormat",
          DataTypes.TimestampNTZType, "timestampNTZFormat");
  private static final Pattern FINER_THAN_MICROS = Pattern.compile("\\.\\d{6}0*[1-9]");

  private interface Parser {
    Object parse(String text) throws ParseException;
  }

  private final SparkSession spark;
  private final Path path;
  private final Map<String, String> options;
  private final ZoneId zone;
  private final Scalars scalars;
  private final Map<DataType, Function<String, Object>> formats = new HashMap<>();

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
    zone = TestData.zoneOf(spark);
    scalars = new Scalars(zone);
    FORMAT_OPTIONS.forEach(
        (type, name) -> option(name).ifPresent(given -> formats.put(type, format(type, given))));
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

  /**
   * The value for a Row that the text, or its absence, stands for.
   *
   * @param bytes how this kind of file spells binary values
   */
  @Nullable Object value(
      int line,
      String column,
      DataType type,
      boolean nullable,
      @Nullable String text,
      Function<String, byte[]> bytes) {
    try {
      if (text == null) {
        BadValue.requireNullable(nullable);
        return null;
      }
      return type instanceof BinaryType ? bytes.apply(text) : parse(text, type);
    } catch (IllegalArgumentException e) {
      throw BadValue.at(place(line), column, type, String.valueOf(text), e);
    }
  }

  private Object parse(String text, DataType type) {
    Function<String, Object> format = formats.get(type);
    if (format != null) {
      return format.apply(text);
    } else if (type instanceof AnsiIntervalType && !text.matches("[+-]?P.*")) {
      return sqlInterval(text, type);
    }
    try {
      return scalars.parse(text, type);
    } catch (IllegalArgumentException e) {
      if (FORMAT_OPTIONS.containsKey(type) && e.getCause() instanceof DateTimeException) {
        throw new IllegalArgumentException(
            "%s, or give the option '%s'".formatted(e.getMessage(), FORMAT_OPTIONS.get(type)), e);
      }
      throw e;
    }
  }

  /** Reads an interval as Spark writes it to a file. */
  private Object sqlInterval(String text, DataType type) {
    if (FINER_THAN_MICROS.matcher(text).find()) {
      throw new IllegalArgumentException("it is finer than the type");
    }
    try {
      Row cast = spark.sql("values (0)").select(functions.lit(text).cast(type)).first();
      return Objects.requireNonNull(cast.get(0));
    } catch (RuntimeException e) {
      throw new IllegalArgumentException("write it as in P3DT4H, or as a literal of SQL's", e);
    }
  }

  /** The pattern means what it does to Spark, which would drop the digits that it cannot keep. */
  private Function<String, Object> format(DataType type, String pattern) {
    DateTimeFormatter check;
    Parser parser;
    try {
      check =
          new DateTimeFormatterBuilder()
              .parseCaseInsensitive()
              .appendPattern(pattern)
              .toFormatter(Locale.US);
      parser = sparkParser(type, pattern);
    } catch (RuntimeException e) {
      throw new IllegalArgumentException(
          "Cannot use the format %s: %s".formatted(Text.quote(pattern), Text.summary(e)), e);
    }
    return text -> {
      TemporalAccessor fields;
      Object value;
      try {
        fields = check.parse(text);
        value = parser.parse(text);
      } catch (ParseException | RuntimeException e) {
        throw new IllegalArgumentException("it does not fit the format " + pattern, e);
      }
      if (fields.isSupported(ChronoField.NANO_OF_SECOND)) {
        Exact.time(fields);
      }
      return value;
    };
  }

  private Parser sparkParser(DataType type, String pattern) {
    if (type instanceof DateType) {
      DateFormatter dates = DateFormatter$.MODULE$.apply(pattern, /* isParsing= */ true);
      return text -> LocalDate.ofEpochDay(dates.parse(text));
    }
    TimestampFormatter times = TimestampFormatter$.MODULE$.apply(pattern, zone, true);
    return type instanceof TimestampType
        ? text -> SparkDateTimeUtils$.MODULE$.microsToInstant(times.parse(text))
        : text ->
            SparkDateTimeUtils$.MODULE$.microsToLocalDateTime(
                times.parseWithoutTimeZone(text, /* allowTimeZone= */ false));
  }
}
