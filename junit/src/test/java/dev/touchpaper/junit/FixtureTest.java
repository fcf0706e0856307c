package dev.touchpaper.junit;

import static dev.touchpaper.assertions.SparkAssertions.assertThatDataset;
import static dev.touchpaper.junit.Scenario.passed;
import static dev.touchpaper.junit.Scenario.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

class FixtureTest {
  private static final AtomicInteger BUILDS = new AtomicInteger();

  static final class Shared {
    private Shared() {}

    static Dataset<Long> many(SparkSession spark) {
      BUILDS.incrementAndGet();
      return spark.range(Scenario.TOO_MANY_FOR_MEMORY);
    }

    static Dataset<Row> few(SparkSession spark, @Fixture("many") Dataset<Long> many) {
      BUILDS.incrementAndGet();
      many.createOrReplaceTempView("helper");
      return spark.sql("SELECT ID AS id, current_timezone() AS zone FROM helper WHERE id < 1");
    }
  }

  @SparkTest
  @FixturesFrom(Shared.class)
  @SparkSettings("spark.sql.session.timeZone=Asia/Tokyo")
  static class First {
    @RepeatedTest(2)
    void uses(
        SparkSession spark, @Fixture("few") Dataset<Row> few, @Fixture("many") Dataset<Long> many) {
      assertThatDataset(few).isEqualTo("| id: long | zone: string |\n| 0 | UTC |");
      assertThat(many.orderBy("id").first()).isEqualTo(0L);
      assertThatDataset(many).hasRowCount(Scenario.TOO_MANY_FOR_MEMORY);
      assertThat(spark.catalog().tableExists("helper")).isFalse();
      assertThat(spark.conf().get("spark.sql.session.timeZone")).isEqualTo("Asia/Tokyo");
      spark.catalog().clearCache();
    }
  }

  @SparkSettings("spark.app.name=restarted")
  static class AfterARestart extends First {}

  @Test
  void eachIsBuiltOnceWithoutTheFirstUsersSettings() {
    assertThat(run(First.class, AfterARestart.class)).isEqualTo(passed(4));
    assertThat(BUILDS).hasValue(2);
  }

  @SparkTest
  static class Mistaken {
    static Dataset<Row> hen(@Fixture("egg") Dataset<Row> egg) {
      return egg;
    }

    static Dataset<Row> egg(@Fixture("hen") Dataset<Row> hen) {
      return hen;
    }

    @Test
    void circular(@Fixture("hen") Dataset<Row> unused) {}

    @Test
    void misspelt(@Fixture("hem") Dataset<Row> unused) {}
  }

  @Test
  void mistakesNameTheirCause() {
    assertThat(run(Mistaken.class).failures())
        .contains("hen -> egg -> hen", "no fixture 'hem', only [egg, hen]");
  }
}
