package dev.touchpaper.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.kit.Scope;
import dev.touchpaper.sessions.Checkpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A reset deletes only what was created since its checkpoint. */
@SparkTest
class OwnershipTest {
  private final SparkSession spark;
  @TempDir private Path data;

  OwnershipTest(SparkSession spark) {
    this.spark = spark;
  }

  @BeforeEach
  void fillTheFolder() throws IOException {
    Files.writeString(data.resolve("precious.json"), "{\"n\": 1}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE DATABASE d LOCATION '$'; CREATE TABLE d.t USING json AS SELECT 1 n",
        "CREATE DATABASE d; ALTER DATABASE d SET LOCATION '$'",
        "CREATE TABLE t (n int) USING json LOCATION '$'",
        "CREATE TABLE t USING json AS SELECT 1 n; ALTER TABLE t SET LOCATION '$'",
        "CREATE DATABASE d; CREATE TABLE d.t (n int, p int) USING json PARTITIONED BY (p);"
            + " ALTER TABLE d.t ADD PARTITION (p = 1) LOCATION '$'",
        "CREATE TABLE s (n int, p int) USING json PARTITIONED BY (p); INSERT INTO s VALUES (1, 2);"
            + " ALTER TABLE s ADD PARTITION (p = 1) LOCATION '$'; ALTER TABLE s RENAME TO t"
      })
  void filesThatWereThereStay(String script) {
    // The second time, a name or a folder that the first left behind would be in the way.
    for (int i = 0; i < 2; i++) {
      runAndReset(script);

      assertThat(data.toFile().list()).containsExactly("precious.json");
      assertThat(spark.catalog().databaseExists("d")).isFalse();
      assertThat(spark.catalog().tableExists("t")).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DROP TABLE d.kept; CREATE TABLE d.kept USING json AS SELECT 2 n",
        "CREATE TABLE d.next USING json AS SELECT 2 n; DROP TABLE d.kept;"
            + " ALTER TABLE d.next RENAME TO d.kept",
        "DROP DATABASE d CASCADE; CREATE DATABASE d; CREATE TABLE d.kept USING json AS SELECT 2 n"
      })
  void aTableThatIsReplacedStays(String script) {
    run("CREATE DATABASE d; CREATE TABLE d.kept USING json AS SELECT 1 n");

    runAndReset(script);

    assertThat(spark.table("d.kept").count()).isOne();
  }

  @Test
  void aTableThatIsOverwrittenStays() {
    spark.range(1).write().saveAsTable("kept");
    Checkpoint before = checkpoint();
    spark.range(2).write().mode("overwrite").saveAsTable("kept");

    before.restore();

    assertThat(spark.table("kept").count()).isEqualTo(2);
  }

  @Test
  void aTableThatTakesTheNameOfADroppedOneStays() {
    run("CREATE TABLE kept USING json AS SELECT 1 n");

    runAndReset("CREATE TABLE t (n int) USING json; DROP TABLE t; ALTER TABLE kept RENAME TO t");

    assertThat(spark.table("t").count()).isOne();
  }

  private Checkpoint checkpoint() {
    Scope scope = Scope.outermost(/* endToEnd= */ false, Map.of());
    scope.session();
    return scope::close;
  }

  private void runAndReset(String script) {
    Checkpoint before = checkpoint();
    run(script);
    before.restore();
  }

  private void run(String script) {
    for (String statement : script.split(";", -1)) {
      spark.sql(statement.replace("$", data.toUri().toString()));
    }
  }
}
