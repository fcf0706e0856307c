package cases;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The waste that the example does not have, each marked with its kind, and what only looks like waste. */
class CasesTest {
  @TempDir static Path folder;

  private static SparkSession spark() {
    return SparkSession.builder().master("local[2]").config("spark.sql.shuffle.partitions", 2).getOrCreate();
  }

  private static JavaRDD<String> lines() {
    return JavaSparkContext.fromSparkContext(spark().sparkContext()).textFile(folder + "/lines.txt");
  }

  @BeforeAll
  static void writeInput() throws IOException {
    Files.write(folder.resolve("lines.txt"), Collections.nCopies(20_000, "a"));
    Files.write(folder.resolve("rows.json"), List.of("{\"name\": \"confidential\"}"));
  }

  @RepeatedTest(3)
  void infersOneSchemaAgain() {
    assertEquals(1, spark().read().json(folder + "/rows.json").columns().length); // finds rebuilt-fixture
  }

  @RepeatedTest(3)
  void givesTheSchema() {
    assertEquals(1, spark().read().schema("name STRING").json(folder + "/rows.json").count());
  }

  @RepeatedTest(3)
  void computesOneTableAgain() {
    Dataset<Row> digits = spark().range(30_000).selectExpr("id % 10 AS digit").distinct();
    assertEquals(10, digits.collectAsList().size()); // finds rebuilt-fixture
  }

  @Test
  void computesAnRddTwice() {
    JavaRDD<Integer> lengths = lines().map(String::length);
    assertEquals(20_000, lengths.count()); // finds repeated-plan
    assertEquals(20_000, lengths.reduce(Integer::sum));
  }

  @Test
  void readsACachedRddOnce() {
    JavaRDD<Integer> lengths = lines().map(String::length).cache(); // finds unread-persist
    assertEquals(20_000, lengths.count());
  }

  @Test
  void readsACachedRddTwice() {
    JavaRDD<Integer> lengths = lines().map(String::length).cache();
    assertEquals(20_000, lengths.count());
    assertEquals(20_000, lengths.reduce(Integer::sum));
  }

  @Test
  void fillsACacheByCounting() {
    Dataset<Long> ids = spark().range(7).cache();
    assertEquals(7, ids.count());
    assertEquals(7, ids.collectAsList().size());
  }

  @Test
  void comparesWithACountOfTheInput() {
    Dataset<Long> ids = spark().range(9);
    assertEquals(ids.count(), ids.selectExpr("max(id) + 1").first().getLong(0));
  }

  @Test
  void countsHalfWayThroughAPipeline() {
    Dataset<Row> digits = spark().range(40_000).selectExpr("id % 10 AS digit").distinct();
    System.out.println(digits.count()); // finds show-or-count
    assertEquals(5, digits.filter("digit < 5").collectAsList().size());
  }

  @Test
  void countsWhatItWrites() {
    Dataset<Long> ids = spark().range(6);
    System.out.println(ids.count()); // finds show-or-count
    ids.write().json(folder + "/ids");
  }

  @Test
  void readsACacheTwiceInOneAction() {
    Dataset<Long> ids = spark().range(8).cache();
    assertEquals(16, ids.union(ids).count());
  }

  @Test
  void computesOnePlanOnOtherFiles() throws IOException {
    for (String word : List.of("a", "bb")) {
      Files.write(folder.resolve("words.txt"), Collections.nCopies(20_000, word));
      assertEquals(word, spark().read().textFile(folder + "/words.txt").distinct().first());
    }
  }

  @Test
  void hasPrivateRows() {
    SparkSession session = spark().newSession();
    session.conf().set("spark.store.password", "confidential");
    assertEquals(1, session.sql("SELECT DISTINCT 'confidential' FROM range(20000)").count());
    assertThrows(Exception.class, () -> session.sql("SELECT raise_error('confidential')").first());
  }
}
