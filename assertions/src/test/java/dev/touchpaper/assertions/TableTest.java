package dev.touchpaper.assertions;

import static dev.touchpaper.assertions.LocalSpark.SPARK;
import static dev.touchpaper.assertions.LocalSpark.text;
import static dev.touchpaper.assertions.SparkAssertions.assertThatDataset;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableTest {
  private static Table parse(String text) {
    return Table.parse(text, ZoneId.of("Europe/Paris"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
          byte                   # -8                          # -8Y
          long                   # 9007199254740993            # 9007199254740993L
          float                  # -0.0                        # float('-0.0')
          decimal(4,2)           # 1.5                         # 1.50
          string                 # 5" nail, it's {odd}         # '5" nail, it\\'s {odd}'
          string                 # " a|b\\n\\u00e9"            # ' a|b\\né'
          binary                 # 0x01ff                      # x'01ff'
          date                   # 1500-03-01                  # date'1500-03-01'
          timestamp              # 2024-01-31 09:30:00.5+01:00 # timestamp'2024-01-31 08:30:00.5'
          timestamp_ntz          # 2024-01-31                  # timestamp_ntz'2024-01-31 00:00:00'
          interval day to hour   # P3DT4H                      # interval '3 4' day to hour
          interval               # 1 month 2 days              # make_interval(0, 1, 0, 2)
          array<string>          # [a b, "c,d", null, "null", ""] # array('a b', 'c,d', null, 'null', '')
          map<int,array<int>>    # {1: [2], 3: []}             # map(1, array(2), 3, array())
          struct<a:int,b:timestamp> # {b: 2024-01-31 09:30, a: 1} # struct(1, timestamp'2024-01-31 09:30:00')
          """)
  void cellsMeanWhatSqlMeans(String type, String cell, String sql) {
    assertThatDataset(SPARK.sql("select cast(%s as %s) as x".formatted(sql, type)))
        .withStrictZeros()
        .isEqualTo(text("x: " + type, cell));
  }

  @Test
  void nullTheEmptyStringAndTheWordAreDistinct() {
    assertThat(parse(text("s: string", "---", "null", "\"\"", "\"null\"", "---")).rows())
        .extracting(row -> row.getString(0))
        .containsExactly(null, "", "null", "---");
  }

  @Test
  void timestampsWithoutAnOffsetAreInTheGivenZone() {
    assertThat(parse(text("t: timestamp", "2024-01-31 09:30")).rows().get(0).get(0))
        .isEqualTo(Instant.parse("2024-01-31T08:30:00Z"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          int               # 1.5          # whole number
          byte              # 300          # in its range
          float             # 1e99         # in its range
          double            # 1d           # a number
          decimal(4,2)      # 1.005        # 2 after
          decimal(4,2)      # 1,5          # a number
          date              # 2023-02-29   # a date
          timestamp         # 2024-01-31 09:30:00.1234567 # six digits
          interval day      # PT1H         # finer
          int not null      # null         # not allowed
          array<int>        # [1, x]       # whole number
          array<int>        # [1, 2        # is missing
          map<int,int>      # {1: 2, 1: 3} # twice
          struct<a:int>     # {b: 1}       # none of [a]
          struct<a:int>     # {}           # field 'a' is missing
          """)
  void aBadCellNamesItsLineColumnAndValue(String type, String cell, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> parse("\n" + text("id: int | x: " + type, "1 | " + cell)))
        .withMessageContainingAll("Line 3, column 'x'", '"' + cell + '"', reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          | id |                       # needs a name and a type
          | id: lung |                 # does not know
          | a: int | b: int |;| 1 |    # ends before column 'b'
          | a: string |;| x | y |      # more cells
          | a: string |;|   |          # write null
          | a: string |;| "x |         # never closed
          | a: string |;x              # must start and end
          ;                            # lacks a header
          """)
  void aMalformedTableNamesTheCause(String lines, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> parse(lines.replace(';', '\n')))
        .withMessageContaining(cause);
  }
}
