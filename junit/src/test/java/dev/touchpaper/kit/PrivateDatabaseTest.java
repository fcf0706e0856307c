package dev.touchpaper.kit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.junit.SparkTest;
import dev.touchpaper.sessions.Checkpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The database speaks only SQL, so a local session serves as well as a Connect server. */
@SparkTest
class PrivateDatabaseTest {
  @Test
  void droppingDeletesNothingOutsideIt(SparkSession spark, @TempDir Path data) throws IOException {
    Path precious = Files.writeString(data.resolve("precious.json"), "{}");
    String location = " LOCATION '" + data.toUri() + "'";
    spark.sql("CREATE TABLE moved (n int) USING json");
    PrivateDatabase database = new PrivateDatabase(spark);
    String name = spark.catalog().currentDatabase();
    Checkpoint empty = database.checkpoint();
    spark.sql("CREATE TABLE moved (n int) USING json");
    spark.sql("ALTER TABLE moved SET" + location);
    spark.sql("CREATE TABLE parted (n int, p string) USING json PARTITIONED BY (p)");
    spark.sql("ALTER TABLE parted ADD PARTITION (p = 'it\\'s a/b+c')" + location);
    spark.sql("ALTER DATABASE " + name + " SET" + location);
    spark.sql("USE default");

    empty.restore();
    assertThat(spark.sql("SHOW TABLES IN " + name).collectAsList()).isEmpty();
    database.drop();

    assertThat(spark.catalog().databaseExists(name)).isFalse();
    assertThat(spark.catalog().tableExists("default.moved")).isTrue();
    assertThat(precious).exists();
  }
}
