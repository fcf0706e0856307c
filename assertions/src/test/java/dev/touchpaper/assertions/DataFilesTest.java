package dev.touchpaper.assertions;

import static dev.touchpaper.assertions.LocalSpark.SPARK;
import static dev.touchpaper.assertions.LocalSpark.table;
import static dev.touchpaper.assertions.LocalSpark.text;
import static dev.touchpaper.assertions.SparkAssertions.assertThatDataset;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataFilesTest {
  private static final String DDL = "id int not null, name string, price decimal(6,2), day date";
  private static final String HEADER = "id: int | name: string | price: decimal(6,2) | day: date";

  @TempDir Path folder;

  private Path file(String content) throws IOException {
    return Files.writeString(folder.resolve("data"), content);
  }

  @Test
  void aSpreadsheetsCsvKeepsNullsEmptyStringsAndLineBreaks() throws IOException {
    Path file =
        file(
            "\uFEFFname,id,price,day\r\n,1,1.5,2024-01-31\r\n\"\",2,,\r\nnull,3,,\r\n\r\n"
                + "\"a \"\"b\"\",\r\nc\\\",4,,\r\n#x,5,,");
    assertThatDataset(TestData.csv(SPARK, file, DDL))
        .withStrictRowOrder()
        .isEqualTo(
            text(
                HEADER,
                "1 | null | 1.5 | 2024-01-31",
                "2 | \"\" | null | null",
                "3 | \"null\" | null | null",
                "4 | \"a \\\"b\\\",\\nc\\\\\" | null | null",
                "5 | #x | null | null"));
  }

  @Test
  void quotesPaddingAndUnnamedEmptyColumnsChangeNothing() throws IOException {
    Path file = file("id,name,price,day ,\n\"1\",\" a \", 1.5 ,\"\",\n");
    assertThatDataset(TestData.csv(SPARK, file, DDL))
        .isEqualTo(text(HEADER, "1 | \" a \" | 1.5 | null"));
  }

  @Test
  void aSingleColumnKeepsItsNullsAndEmptyStrings() throws IOException {
    assertThatDataset(
            TestData.csv(SPARK, file("s\nNA\n\"\"\n"), "s string", Map.of("nullValue", "NA")))
        .isEqualTo(text("s: string", "null", "\"\""));
  }

  @Test
  void optionsDescribeAnotherDialect() throws IOException {
    Path file = file("id;name;price;day\n1;NA;NA;01/02/2024\n");
    Map<String, String> options = Map.of("sep", ";", "nullValue", "NA", "dateFormat", "dd/MM/yyyy");
    assertThatDataset(TestData.csv(SPARK, file, DDL, options))
        .isEqualTo(text(HEADER, "1 | null | null | 2024-02-01"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TestData.csv(SPARK, file, DDL, Map.of("sep", ",")))
        .withMessageContainingAll("line 1", "'sep'");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TestData.csv(SPARK, file, DDL, Map.of("mode", "PERMISSIVE")))
        .withMessageContaining("'mode'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          x,a,,            # column 'id': cannot read "x"
          ,a,,             # null is not allowed
          2,a,"1,5",       # column 'price': cannot read "1,5"
          2,a,1.005,       # column 'price': cannot read "1.005"
          2,a,,45322       # column 'day': cannot read "45322"
          2,a,,01/02/2024  # column 'day': cannot read "01/02/2024"
          2,a              # 2 cells for 4 columns
          ,,,              # every cell is empty
          2,a,,"2024       # never closed
          2,"a"b,,         # double the quotes
          """)
  void aBadCsvRowIsNamed(String row, String cause) throws IOException {
    Path file = file("id,name,price,day\n1,\"two\nlines\",,\n\n" + row + "\n3,a,,\n");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TestData.csv(SPARK, file, DDL))
        .withMessageContainingAll("line 5", cause);
  }

  @Test
  void aSeparatorMayBeSeveralCharacters() throws IOException {
    Path file = file("a, b\nx, y\n");
    assertThatDataset(TestData.csv(SPARK, file, "a string, b string", Map.of("sep", ", ")))
        .isEqualTo(text("a: string | b: string", "x | y"));
  }

  @Test
  void anEmptyFileIsNotTakenForNoRows() throws IOException {
    Path file = file("");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TestData.csv(SPARK, file, DDL))
        .withMessageContaining("is empty");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TestData.json(SPARK, file, DDL))
        .withMessageContaining("is empty");
    assertThatDataset(TestData.json(SPARK, file("[]"), DDL)).isEmpty();
  }

  @Test
  void anotherEncodingIsNamed() throws IOException {
    Path file = Files.writeString(folder.resolve("data"), "s\ncafé", StandardCharsets.ISO_8859_1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TestData.csv(SPARK, file, "s string"))
        .withMessageContaining("not UTF-8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s\n%s\n", "[%s, %s]", "\uFEFF[\r\n%s,\r\n%s\r\n]"})
  void jsonIsReadAsLinesOrAsAnArray(String layout) throws IOException {
    Path file =
        file(layout.formatted("{\"id\": 1,\n\"name\": \"\", \"price\": 1.5}", "{\"id\": 2}"));
    assertThatDataset(TestData.json(SPARK, file, DDL))
        .isEqualTo(text(HEADER, "1 | \"\" | 1.5 | null", "2 | null | null | null"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          {"a": [{"n": 1.5}]}  # column 'a[0].n': cannot read "1.5"
          {"a": [{"m": 1}]}    # 'a[0].m' is none of [n]
          {"s": 1.10}          # column 's': cannot read "1.10"
          {"s": "x", "s": "y"} # Duplicate
          {"s": }              # Unexpected character
          {"b": "?"}           # column 'b': cannot read "?"
          7                    # expected an object
          """)
  void aBadJsonRecordIsNamed(String record, String cause) throws IOException {
    Path file = file("{}\n" + record + "\n{}");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TestData.json(SPARK, file, "a array<struct<n:int>>, s string, b binary"))
        .withMessageContainingAll("line 2", cause);
  }

  @Test
  void parquetIsReadFromALiteralPath() {
    String rows = text(HEADER, "1 | a | 1.5 | 2024-01-31");
    Path path = folder.resolve("odd [1] 100%");
    table(rows).write().parquet(path.toString());
    assertThatDataset(TestData.parquet(SPARK, path)).isEqualTo(rows);
  }
}
