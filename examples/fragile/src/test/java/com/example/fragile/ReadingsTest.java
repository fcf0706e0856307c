package com.example.fragile;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** Every test passes, on one core and one shuffle partition. */
class ReadingsTest {
  private static final SparkSession spark =
      SparkSession.builder()
          .master("local[1]")
          .config("spark.sql.shuffle.partitions", 1)
          .getOrCreate();

  private final Dataset<Row> readings =
      spark.sql(
          """
          VALUES ('b', 1, 18), ('a', 2, 20), ('b', 3, 19), ('a', 4, 31)
          AS readings(sensor, minute, degrees)
          """);

  private static List<String> inOrder(Dataset<Row> rows) {
    return rows.collectAsList().stream().map(row -> row.mkString(" ")).toList();
  }

  private static void assertRows(Dataset<Row> actual, String... sorted) {
    assertEquals(List.of(sorted), inOrder(actual).stream().sorted().toList());
  }

  @Test
  void opensWithTheFirstReading() {
    assertRows(Readings.opening(readings), "a 20", "b 18");
  }

  @Test
  void keepsTheEarliestReading() {
    assertRows(Readings.earliest(readings), "a 2 20", "b 1 18");
  }

  @Test
  void findsTheLatestReading() {
    assertRows(Readings.latest(readings), "a 31", "b 19");
  }

  @Test
  void listsTheHistory() {
    assertRows(Readings.history(readings), "a [20, 31]", "b [18, 19]");
  }

  @Test
  void takesTheFirstTwo() {
    assertRows(Readings.firstTwo(readings), "a 2 20", "b 1 18");
  }

  @Test
  void labelsDegrees() {
    assertRows(Readings.labelled(readings, Optional.of("C")), "18C", "19C", "20C", "31C");
  }

  @Test
  void namesTheRoomOfEachReading() {
    Dataset<Row> sensors = spark.sql("VALUES ('a', 'hall'), ('b', 'loft') AS t(sensor, room)");

    assertEquals(
        List.of("loft", "hall", "loft", "hall"), inOrder(Readings.rooms(readings, sensors)));
  }

  @Test
  void alertsOnce() {
    Readings.alertAbove(readings, 30);

    assertEquals(1, Readings.ALERTS_SENT.get());
  }

  @Test
  void soundlyOpensWithTheFirstReading() {
    assertRows(Readings.openingByMinute(readings), "a 20", "b 18");
  }

  @Test
  void soundlyTakesTheFirstTwo() {
    assertEquals(List.of("b 1 18", "a 2 20"), inOrder(Readings.firstTwoByMinute(readings)));
  }
}
