package dev.touchpaper.assertions;

import static dev.touchpaper.assertions.LocalSpark.SPARK;
import static dev.touchpaper.assertions.LocalSpark.text;
import static dev.touchpaper.assertions.SparkAssertions.assertThatDataset;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people and spreadsheets write them. */
class OrdinaryFilesTest {
  private static final String DDL = "id int, name varchar(9), day date";
  private static final String ROWS =
      text("id: int | name: string | day: date", "1 | \"a, b; c\" | 2024-01-31", "2 | d | null");

  @TempDir Path folder;

  private Path file(String content) throws IOException {
    return Files.writeString(folder.resolve("data"), content);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name,day\n1,\"a, b; c\",2024-01-31\n2,d,",
        "id;name;day\n1;\"a, b; c\";2024-01-31\n2;d;",
        "id\tname\tday\n1\ta, b; c\t2024-01-31\n2\td\t",
        "id|name|day\n1|a, b; c|2024-01-31\n2|d|",
        "\"id\";\"name\";\"day\"\n1;\"a, b; c\";2024-01-31\n2;d;",
        "id, name, day\n1, \"a, b; c\", 2024-01-31\n2, d,",
        "\"id\"; \"name\"; \"day\"\n1; \"a, b; c\"; 2024-01-31\n2; d; ",
        "ID,Name,DAY\n1,\"a, b; c\",2024-01-31\n2,d,",
        "Ada's \"orders\", 2024\n,,\nid,name,day\n1,\"a, b; c\",2024-01-31\n2,d,",
        "sep=;\nid;name;day\n1;\"a, b; c\";2024-01-31\n2;d;",
        "id,name,day\n1.0,\"a, b; c\",2024/01/31\n2.0,d,",
        "id,name,day\n1,\"a, b; c\",31.01.2024\n2,d,",
        "id,name,day\n1,\"a, b; c\",31 Jan 2024\n2,d,",
        "id,name,day\n1,\"a, b; c\",\"January 31, 2024\"\n2,d,"
      })
  void aCsvIsReadLikeTheCleanFile(String content) throws IOException {
    assertThatDataset(TestData.csv(SPARK, file(content), DDL)).isEqualTo(ROWS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'id': 1, 'name': 'a, b; c', 'day': '31 Jan 2024'} {'id': 2, 'name': 'd'}",
        "{'ID': '1', 'Name': 'a, b; c', 'Day': '2024/01/31'} {'ID': 2.0, 'Name': 'd'}",
        "// Orders\n[{'id': 1, 'name': 'a, b; c', 'day': '31.01.2024',}, {'id': 2, 'name': 'd'},]"
      })
  void jsonIsReadLikeTheCleanFile(String content) throws IOException {
    assertThatDataset(TestData.json(SPARK, file(content.replace('\'', '"')), DDL)).isEqualTo(ROWS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"03/04/2024", "31.02.2024", "31.01.24"})
  void aDoubtfulDateNamesTheOption(String date) throws IOException {
    Path file = file("day\n" + date);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TestData.csv(SPARK, file, "day date"))
        .withMessageContainingAll("line 2", date, "dateFormat");
  }

  @Test
  void timestampsTakeTheSameDatesAndAnyOffset() throws IOException {
    Path file = file("t\n31.01.2024 9:30\n2024/01/31 10:30:00+0100\n2024-01-31 09:30:00 Z");
    String time = "2024-01-31 09:30";
    assertThatDataset(TestData.csv(SPARK, file, "t timestamp"))
        .isEqualTo(text("t: timestamp", time, time, time));
  }

  @Test
  void aFormatCutsNoDigits() throws IOException {
    Path file = file("t\n2024 00.1234567");
    Map<String, String> format = Map.of("timestampFormat", "yyyy ss.SSSSSSS");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TestData.csv(SPARK, file, "t timestamp", format))
        .withMessageContaining("six digits");
  }

  @Test
  void aNulIsKept() throws IOException {
    assertThatDataset(
            TestData.csv(
                SPARK, file("a,b\nx\0y,\"\0\"\n\0z\0,\"\0\0\"\"\0\""), "a string, b string"))
        .isEqualTo(text("a: string | b: string", "x\0y | \0", "\0z\0 | \0\0\"\0"));
  }

  @Test
  void columnsThatShareANameOrDifferInCaseKeepTheirOwnCells() throws IOException {
    assertThatDataset(TestData.csv(SPARK, file("A,a,a\n1,2,3"), "a int, a int, A int"))
        .isEqualTo(text("a: int | a: int | A: int", "2 | 3 | 1"));
  }

  @Test
  void emptyLastRowsAreSkippedOnlyWhereTheyCannotBeNulls() throws IOException {
    Path file = file("a,b\n1,2\n,\n,\n");
    assertThatDataset(TestData.csv(SPARK, file, "a int not null, b int")).hasRowCount(1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TestData.csv(SPARK, file, "a int, b int"))
        .withMessageContainingAll("line 3", "every cell is empty");
  }

  @Test
  void aSpaceInsideANameIsNoPadding() throws IOException {
    assertThatDataset(TestData.csv(SPARK, file("\"a, b\",c\n x, y"), "`a, b` string, c string"))
        .isEqualTo(text("a, b: string | c: string", "\" x\" | \" y\""));
  }

  @Test
  void aVariantKeepsTheDigitsInItsFile() throws IOException {
    assumeTrue(LocalSpark.isAtLeast("4.0"));
    String json = "{\"a\": [0.1234567890123456789, \"x\"], \"b\": null}";
    assertThatDataset(TestData.json(SPARK, file("{\"v\": " + json + "} {\"v\": 1}"), "v variant"))
        .isEqualTo(text("v: variant", json, "1"));
  }

  @Test
  void aRowAboveTheHeaderIsNotTakenForATitle() throws IOException {
    Path file = file("1,a,2024-01-31\nid,name,day\n2,b,2024-01-31");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TestData.csv(SPARK, file, DDL))
        .withMessageContainingAll("line 1", "header");
  }

  @Test
  void whatSparkWritesIsReadBack() throws IOException {
    String ddl = "b binary, d interval day to second, y interval year to month";
    String rows =
        text(
            "b: binary | d: interval day to second | y: interval year to month",
            "0x61 | P1D | P14M");
    String intervals = "INTERVAL '1 00:00:00' DAY TO SECOND,INTERVAL '1-2' YEAR TO MONTH";
    assertThatDataset(TestData.csv(SPARK, file("b,d,y\na," + intervals), ddl)).isEqualTo(rows);
    String json = LocalSpark.table(rows).toJSON().first();
    assertThatDataset(TestData.json(SPARK, file(json), ddl)).isEqualTo(rows);
  }

  @Test
  void junkAndABadSchemaAreNamed() throws IOException {
    Path file = file("id\n1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TestData.parquet(SPARK, file))
        .withMessageContainingAll(file.toString(), "Parquet");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TestData.csv(SPARK, file, "id lung"))
        .withMessageContaining("id lung");
  }
}
