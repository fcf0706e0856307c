package dev.touchpaper.junit;

import static dev.touchpaper.assertions.SparkAssertions.assertThatDataset;
import static dev.touchpaper.junit.Scenario.passed;
import static dev.touchpaper.junit.Scenario.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.util.List;
import java.util.TimeZone;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.platform.launcher.TagFilter;

/** What happens between tests and between classes. */
class LifecycleTest {
  @SparkTest
  @SparkSettings("spark.sql.caseSensitive=true")
  static class Stopping {
    @RepeatedTest(2)
    void leavesAnotherContextBehind(SparkSession spark) {
      assertThatDataset(spark.range(2)).hasRowCount(2);
      assertThat(spark.conf().get("spark.sql.caseSensitive")).isEqualTo("true");
      assertThat(spark.sparkContext().master()).isEqualTo("local[2]");
      spark.stop();
      SparkSession.builder().master("local[1]").getOrCreate();
    }
  }

  @Test
  void aStoppedSessionIsReplaced() {
    assertThat(run(Stopping.class)).isEqualTo(passed(2));
  }

  @SparkTest
  @SparkSettings({"spark.sql.globalTempDatabase=everyone", "spark.master=local[3]"})
  static class Custom {
    @RepeatedTest(3)
    void hasItsOwn(SparkSession spark) throws Exception {
      spark.range(1).createGlobalTempView("v");
      assertThatDataset(spark.table("everyone.v")).hasRowCount(1);
      assertThat(spark.sparkContext().master()).isEqualTo("local[3]");
    }
  }

  @SparkTest
  static class Plain {
    @RepeatedTest(3)
    void hasTheDefaults(SparkSession spark) throws Exception {
      spark.range(2).createGlobalTempView("v");
      assertThatDataset(spark.table("global_temp.v")).hasRowCount(2);
    }
  }

  @Test
  void eachClassGetsItsStaticSettingsInEitherOrder() {
    assertThat(List.of(run(Plain.class), run(Custom.class), run(Plain.class)))
        .containsOnly(passed(3));
  }

  @Test
  void parallelExecutionKeepsTestsAndClassesApart() {
    String parallel = "junit.jupiter.execution.parallel.";
    var request =
        Scenario.of(Plain.class, Custom.class, SparkTestTest.class)
            .configurationParameter(parallel + "enabled", "true")
            .configurationParameter(parallel + "mode.default", "concurrent")
            .configurationParameter(parallel + "config.strategy", "fixed")
            .configurationParameter(parallel + "config.fixed.parallelism", "4");
    assertThat(run(request)).isEqualTo(passed(12));
  }

  @SparkTest
  static class Zoned {
    @Test
    void isUtc(SparkSession spark) {
      assertThat(spark.sql("SELECT timestamp'1970-01-01 00:00:00'").first().getTimestamp(0))
          .isEqualTo(Timestamp.valueOf("1970-01-01 00:00:00"))
          .hasTime(0);
    }
  }

  @Test
  void theMachinesZoneIsHiddenAndThenRestored() {
    TimeZone machine = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"));
    try {
      assertThat(run(Zoned.class)).isEqualTo(passed(1));
      assertThat(TimeZone.getDefault().getID()).isEqualTo("Asia/Kathmandu");
    } finally {
      TimeZone.setDefault(machine);
    }
  }

  @SparkEndToEndTest
  static class EndToEnd {
    static Path written;

    @Test
    void runsLocallyByDefault(SparkSession spark, Scratch scratch) {
      assertThat(spark.sparkContext().master()).isEqualTo("local[*]");
      spark.range(1).write().json(scratch.path("out"));
      written = Path.of(URI.create(scratch.path("out")));
      assertThat(written).isNotEmptyDirectory();
    }
  }

  @Test
  void aTagPicksATierAndScratchIsDeleted() {
    var request = Scenario.of(Plain.class, EndToEnd.class).filters(TagFilter.includeTags("e2e"));
    assertThat(run(request)).isEqualTo(passed(1));
    assertThat(EndToEnd.written.getParent()).doesNotExist();
  }

  @SparkTest
  static class Mistaken {
    @Test
    @SparkSettings("spark.sql.extensions=some.Extension")
    void staticSettingOnAMethod() {}

    @Test
    @SparkSettings("spark.sql.caseSensitive")
    void noValue() {}

    @Nested
    @SparkEndToEndTest
    class OtherTier {
      @Test
      void inBoth() {}
    }
  }

  @Test
  void mistakesNameTheirCause() {
    Scenario.Outcome outcome = run(Mistaken.class);
    assertThat(outcome.passed()).isZero();
    assertThat(outcome.failures())
        .contains("belongs on the outermost class", "takes key=value", "in both tiers");
  }
}
