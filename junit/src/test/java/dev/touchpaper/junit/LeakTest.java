package dev.touchpaper.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.sessions.AnySpark;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.optimizer.ConstantFolding$;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import scala.Option;

/** Each repetition checks that Spark is clean, and then makes a mess of it. */
@SparkTest
class LeakTest {
  private static final class Listener extends SparkListener {}

  public static final class EmptyCatalog implements CatalogPlugin {
    @Override
    public void initialize(String name, CaseInsensitiveStringMap options) {}

    @Override
    public String name() {
      return "other";
    }
  }

  private static final Listener OF_THE_CLASS = new Listener();

  @BeforeAll
  static void listen(JavaSparkContext context) {
    context.sc().addSparkListener(OF_THE_CLASS);
  }

  @RepeatedTest(2)
  void checkpointFolder(JavaSparkContext context, Scratch scratch) {
    assertThat(context.getCheckpointDir().isPresent()).isFalse();
    context.setCheckpointDir(scratch.toString());
  }

  @RepeatedTest(2)
  void sparkListeners(JavaSparkContext context) {
    assertThat(context.sc().listenerBus().listeners())
        .filteredOn(Listener.class::isInstance)
        .containsExactly(OF_THE_CLASS);
    context.sc().removeSparkListener(OF_THE_CLASS);
    context.sc().addSparkListener(new Listener());
  }

  @RepeatedTest(2)
  void optimizerRules(SparkSession spark) {
    assertThat(AnySpark.list(AnySpark.call(spark.experimental(), "extraOptimizations"))).isEmpty();
    Object rules = Option.apply(ConstantFolding$.MODULE$).toList();
    AnySpark.call(spark.experimental(), "extraOptimizations_$eq", rules);
  }

  @RepeatedTest(2)
  void catalogs(SparkSession spark) {
    Object catalogs = AnySpark.call(spark.sessionState(), "catalogManager");
    assertThat(AnySpark.call(catalogs, "isCatalogRegistered", "other")).isEqualTo(false);
    spark.conf().set("spark.sql.catalog.other", EmptyCatalog.class.getName());
    assertThat(AnySpark.call(catalogs, "isCatalogRegistered", "other")).isEqualTo(true);
  }
}
