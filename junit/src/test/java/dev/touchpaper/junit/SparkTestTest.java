package dev.touchpaper.junit;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

@SparkTest
@SparkSettings("spark.sql.shuffle.partitions=3")
class SparkTestTest {
  private static final String PARTITIONS = "spark.sql.shuffle.partitions";

  private final SparkSession spark;

  SparkTestTest(SparkSession spark) {
    this.spark = spark;
  }

  @Test
  void injectsOneSessionWithTheUnitProfile(SparkSession same, JavaSparkContext context) {
    assertThat(same).isSameAs(spark);
    assertThat(context.sc()).isSameAs(spark.sparkContext());
    assertThat(context.defaultParallelism()).isEqualTo(1);
    assertThat(spark.conf().get(PARTITIONS)).isEqualTo("3");
  }

  @Test
  void keepsLogsQuietAndTablesOutOfTheProject() {
    assertThat(LoggerFactory.getLogger(SparkSession.class).isWarnEnabled()).isFalse();
    assertThat(spark.conf().get("spark.sql.warehouse.dir")).doesNotContain("spark-warehouse");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  @SparkSettings("spark.sql.shuffle.partitions = 5")
  void aMethodsSettingsBeatItsClasss(int rows, SparkSession injected) throws Exception {
    assertThat(injected.conf().get(PARTITIONS)).isEqualTo("5");
    injected.range(rows).createTempView("once_per_invocation");
  }

  @Nested
  @SparkSettings("spark.sql.shuffle.partitions=1")
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  class Inner {
    @BeforeAll
    void forTheNestedClass() {
      spark.range(2).createOrReplaceTempView("inner_view");
    }

    @RepeatedTest(2)
    void hasItsOwnSettingsAndViews() {
      assertThat(spark.conf().get(PARTITIONS)).isEqualTo("1");
      assertThat(spark.catalog().dropTempView("inner_view")).isTrue();
    }
  }

  @AfterAll
  static void nothingOfTheNestedClassIsLeft(SparkSession spark) {
    assertThat(spark.conf().get(PARTITIONS)).isEqualTo("3");
    assertThat(spark.catalog().tableExists("inner_view")).isFalse();
  }
}
