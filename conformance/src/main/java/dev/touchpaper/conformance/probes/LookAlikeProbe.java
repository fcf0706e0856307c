package dev.touchpaper.conformance.probes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.monotonically_increasing_id;
import static org.apache.spark.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries that differ in one thing, and so must not share a result. */
class LookAlikeProbe extends ResultProbe {
  private static final String ANSI = "spark.sql.ansi.enabled";

  @TempDir Path folder;

  /** Each variant is reused for itself, and all give different rows. */
  private <T> void differ(List<T> variants, Function<T, Dataset<?>> query) {
    Set<List<String>> results = new HashSet<>();
    variants.forEach(variant -> results.add(reused(() -> rowsOf(query.apply(variant)))));
    assertThat(results).hasSameSizeAs(variants);
  }

  private static List<Row> numbers(int count) {
    return IntStream.range(0, count).mapToObj(RowFactory::create).collect(Collectors.toList());
  }

  private static Dataset<Row> sql(String text) {
    return spark().sql(text);
  }

  @Test
  void everyAction() {
    Function<Integer, Dataset<Row>> query = n -> table("n INT", numbers(n)).repartition(2);
    for (int n : List.of(0, 5)) {
      assertThat(reused(() -> query.apply(n).count())).isEqualTo(n);
      assertThat(reused(() -> query.apply(n).isEmpty())).isEqualTo(n == 0);
      reused(() -> query.apply(n).takeAsList(2));
      reused(() -> query.apply(n).takeAsList(3));
      reused(() -> List.of((Row[]) query.apply(n).tail(2)));
      reused(() -> shown(query.apply(n)));
      reused(() -> {
        List<Row> rows = new ArrayList<>();
        query.apply(n).toLocalIterator().forEachRemaining(rows::add);
        return rows;
      });
    }
  }

  private static String shown(Dataset<?> query) {
    ByteArrayOutputStream shown = new ByteArrayOutputStream();
    return scala.Console.withOut(
        shown,
        () -> {
          query.show();
          return shown.toString(UTF_8);
        });
  }

  @Test
  void data() {
    differ(
        List.of(499, -1),
        last -> {
          List<Row> rows = numbers(500);
          rows.set(499, RowFactory.create(last));
          return table("n INT", rows).selectExpr("sum(n)");
        });
    differ(
        List.of(2, 3),
        slices ->
            spark()
                .createDataFrame(
                    context().parallelize(numbers(6), slices), StructType.fromDDL("n INT"))
                .selectExpr("n", "spark_partition_id()"));
    differ(
        List.of("1.0", "1.00"),
        text -> spark().range(1).select(lit(new BigDecimal(text)).cast("string")));
    differ(List.of(0.0, -0.0), zero -> table("x DOUBLE", List.of(RowFactory.create(zero))));
  }

  @Test
  void whatAPlansTextDrops() {
    differ(
        List.of("a", "b"),
        name -> sql("SELECT to_json(named_struct('" + name + "', id)) FROM range(1)"));
    differ(
        List.of("a", "b"),
        name ->
            table("s STRUCT<" + name + ": INT>", List.of(RowFactory.create(RowFactory.create(1))))
                .selectExpr("to_json(s)"));
    differ(
        List.of("a + b + c", "a + c + b"),
        sum -> sql("SELECT " + sum + " AS s FROM VALUES (1e16d, 1d, -1e16d) t(a, b, c)"));
    differ(
        List.of(199, 7),
        last ->
            sql(
                IntStream.range(0, 200)
                    .mapToObj(i -> " WHEN id = " + i + " THEN " + (i == 199 ? last : i))
                    .collect(
                        Collectors.joining("", "SELECT CASE", " END AS c FROM range(199, 200)"))));
    differ(
        List.of("BROADCAST", "MERGE"),
        hint ->
            sql(
                "SELECT /*+ "
                    + hint
                    + "(b) */ a.id FROM range(9, 0, -1) a JOIN range(9) b USING (id)"));
    differ(
        List.of("a.id", "b.id"),
        column ->
            sql(
                "WITH t AS (SELECT * FROM range(2)) SELECT "
                    + column
                    + " FROM t a, t b WHERE a.id < b.id"));
    differ(
        List.of("x", "i"),
        variable -> sql("SELECT transform(array(5), (x, i) -> " + variable + ") AS t"));
  }

  @Test
  void settings() throws Exception {
    String overflow = "SELECT int(id) + 2147483647 FROM range(1, 2)";
    under(Map.of(ANSI, "false"), () -> reused(() -> rowsOf(sql(overflow))));
    under(Map.of(ANSI, "true"), () -> observeFailure(() -> sql(overflow).collect()));

    // An expression keeps the setting that it was made under.
    Function<String, Dataset<?>> madeUnder =
        legacy ->
            under(
                Map.of(ANSI, "false", "spark.sql.legacy.sizeOfNull", legacy),
                () -> sql("SELECT size(if(id = 0, NULL, array(1))) FROM range(1)"));
    differ(List.of("true", "false"), madeUnder);

    TimeZone zone = TimeZone.getDefault();
    try {
      differ(
          List.of("Asia/Tokyo", "America/Lima"),
          id -> {
            TimeZone.setDefault(TimeZone.getTimeZone(id));
            return sql("SELECT string(timestamp_seconds(id)) FROM range(1)");
          });
    } finally {
      TimeZone.setDefault(zone);
    }

    Set<List<String>> ids = new HashSet<>();
    for (String master : List.of("local[1]", "local[3]")) {
      withSession(
          master,
          Map.of(),
          spark ->
              ids.add(reused(() -> rowsOf(spark.range(3).select(monotonically_increasing_id())))));
    }
    assertThat(ids).hasSize(2);
  }

  /** A new folder each time, with files given as name and content. */
  private String folderWith(String... namesAndContents) {
    try {
      Path root = Files.createTempDirectory(folder, "input");
      for (int i = 0; i < namesAndContents.length; i += 2) {
        Path file = root.resolve(namesAndContents[i]);
        Files.createDirectories(file.getParent());
        Files.writeString(file, namesAndContents[i + 1]);
      }
      return root.toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void files() throws IOException {
    differ(
        List.of(
            new String[] {"a.csv", "1"},
            new String[] {"a.csv", "2"},
            new String[] {"a.csv", "1", "b.csv", "22"},
            new String[] {"p=1/a.csv", "1"},
            new String[] {"p=2/a.csv", "1"}),
        files -> spark().read().csv(folderWith(files)));
    differ(
        List.of(",", ";"),
        separator -> spark().read().option("sep", separator).csv(folderWith("a.csv", "1,2;3")));

    Path file = Path.of(folderWith("a.csv", "1"), "a.csv");
    Dataset<Row> listed = spark().read().schema("n INT").csv(file.toString());
    assertThat(rowsOf(listed)).containsExactly("[1]");
    Files.writeString(file, "7");
    assertThat(rowsOf(listed)).containsExactly("[7]");
    executed(() -> listed.selectExpr("_metadata.file_path").collect());
    executed(() -> listed.selectExpr("input_file_name()").collect());
    Files.delete(file);
    observe(describe(catchThrowable(() -> rowsOf(listed))).contains("FileNotFound"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "json"})
  void filesThatTheTestHasJustWritten(String format) {
    differ(
        List.of(3, 4),
        count -> {
          String path = folderWith() + "/out";
          table("n INT", numbers(count)).coalesce(1).write().format(format).save(path);
          return spark().read().format(format).load(path);
        });
  }

  @Test
  void whatANameMeans() {
    differ(
        List.of(1, 2),
        count -> {
          spark().range(count).createOrReplaceTempView("named");
          return sql("SELECT count(*) FROM named");
        });
    differ(
        List.of(1, 2),
        count -> {
          sql("DROP TABLE IF EXISTS stored");
          spark().range(count).coalesce(1).write().format("json").saveAsTable("stored");
          return sql("SELECT * FROM stored");
        });
    sql("DROP TABLE stored");
  }

  /** Its setter stands for code that an edit has changed. */
  public static final class Bean implements Serializable {
    private static final long serialVersionUID = 1;
    static volatile long offset;
    private long id;

    public long getId() {
      return id;
    }

    public void setId(long id) {
      this.id = 100 / (id + offset);
    }
  }

  @Test
  void code() {
    UDF1<Long, Long> shift = id -> id + Bean.offset;
    Column shifted = udf(shift, DataTypes.LongType).apply(col("id"));
    for (long offset : List.of(1L, 2L)) {
      Bean.offset = offset;
      executed(
          () -> assertThat(spark().range(1).select(shifted).head().getLong(0)).isEqualTo(offset));
      assertThat(reused(() -> spark().range(1).as(Encoders.bean(Bean.class)).head().getId()))
          .isEqualTo(100 / offset);
    }
    Bean.offset = 0;
    observeFailure(() -> spark().range(1).as(Encoders.bean(Bean.class)).head());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "current_date()",
        "unix_timestamp()",
        "uuid()",
        "rand()",
        "shuffle(array(id, 2))",
        "aes_encrypt('a', '0123456789abcdef')",
        "reflect('java.lang.System', 'nanoTime')",
        "current_database()",
        "cast('today' AS DATE)",
        "to_timestamp('now')",
        "cast(concat('1', id, ':00:00') AS TIMESTAMP)"
      })
  void nothingButTheAnswerMay(String expression) {
    executed(() -> spark().range(1).selectExpr(expression).collect());
  }

  @Test
  void persistedDatasets() {
    differ(
        List.of(2, 3),
        partitions -> {
          spark().catalog().clearCache();
          return under(
                  Map.of("spark.sql.shuffle.partitions", partitions.toString()),
                  () -> spark().range(9).groupBy(col("id").mod(7).as("id")).count().cache())
              .selectExpr("id", "spark_partition_id()");
        });
    spark().catalog().clearCache();
  }

  @Test
  void whatIsTooLarge() {
    executed(() -> spark().range(100_000).collect());
    executed(() -> spark().range(1).select(lit(new byte[5 << 20])).count());
  }
}
