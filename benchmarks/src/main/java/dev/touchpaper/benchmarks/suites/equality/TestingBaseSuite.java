package dev.touchpaper.benchmarks.suites.equality;

import com.holdenkarau.spark.testing.JavaDataFrameSuiteBase;
import com.holdenkarau.spark.testing.SharedJavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;

/**
 * The equality tests on spark-testing-base. Its Java base class is for JUnit 4, so its two
 * lifecycle methods are called from here as JUnit 4 would call them.
 */
public final class TestingBaseSuite extends EqualityTests {
  private final JavaDataFrameSuiteBase base = new JavaDataFrameSuiteBase();

  @BeforeEach
  void start() {
    base.runBefore();
  }

  @AfterAll
  static void stop() {
    SharedJavaSparkContext.runAfterClass();
  }

  @Override
  SparkSession spark() {
    return base.spark();
  }

  @Override
  void assertSameRows(Dataset<Row> actual, Dataset<Row> expected) {
    base.assertDataFrameNoOrderEquals(expected, actual);
  }
}
