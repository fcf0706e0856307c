package dev.touchpaper.assertions;

import java.time.ZoneId;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * A schema and rows on the driver. As text, a table has a typed header and then a row a line:
 *
 * <pre>
 * | id: long not null | name: string | tags: array&lt;string&gt; |
 * | 1                 | Ada          | [math, "a, b"]      |
 * | 2                 | null         | []                  |
 * </pre>
 */
public record Table(StructType schema, List<Row> rows) {
  public Table {
    for (int i = 0; i < rows.size(); i++) {
      if (rows.get(i).size() != schema.size()) {
        throw new IllegalArgumentException(
            "Row %s has %s values for %s columns."
                .formatted(i + 1, rows.get(i).size(), schema.size()));
      }
    }
  }

  /**
   * Parses a table. It needs no Spark session.
   *
   * @param zone the time zone of timestamps that are written without an offset
   * @throws IllegalArgumentException naming the line, the column and the value that is wrong
   */
  public static Table parse(String text, ZoneId zone) {
    return new TableParser(zone).parse(text);
  }
}
