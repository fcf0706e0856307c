package dev.touchpaper.engine.variations;

import static dev.touchpaper.core.settings.Variation.Kind.PARTITIONS;

import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.Redirect;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;

/**
 * Changes the partition counts that Spark takes from its settings or from the machine. A count that
 * is given to a method, as in {@code repartition(4)}, never comes through here.
 */
public final class PartitionHooks {
  /** Enough to part the rows of a small table, and few enough to stay quick. */
  private static final int[] COUNTS = {5, 7, 11, 13};

  private static volatile String shufflePartitionsAtStart = "";

  private PartitionHooks() {}

  static void contextStarts(SparkConf conf) {
    shufflePartitionsAtStart = conf.get("spark.sql.shuffle.partitions", "200").strip();
  }

  /** A test that sets a count above one on its running session is taken to be about that count. */
  @After("org.apache.spark.sql.internal.SQLConf#numShufflePartitions")
  public static int shufflePartitions(int count) {
    boolean varied =
        ActiveVariation.is(PARTITIONS)
            && (count == 1 || shufflePartitionsAtStart.equals(String.valueOf(count)));
    return varied ? otherThan(count) : count;
  }

  /** Adaptive execution would merge a small table's partitions back into one. */
  @After("org.apache.spark.sql.internal.SQLConf#coalesceShufflePartitionsEnabled")
  public static boolean coalesces(boolean enabled) {
    return enabled && !ActiveVariation.is(PARTITIONS);
  }

  @After({
    "?org.apache.spark.sql.SparkSession#leafNodeDefaultParallelism",
    "?org.apache.spark.sql.classic.SparkSession#leafNodeDefaultParallelism"
  })
  public static int tableSlices(int count) {
    return slices(count);
  }

  @After("org.apache.spark.SparkContext#parallelize$default$2")
  public static int slices(int count) {
    return ActiveVariation.is(PARTITIONS) ? otherThan(count) : count;
  }

  @Redirect(
      value = "org.apache.spark.api.java.JavaSparkContext#parallelize*",
      call = "org.apache.spark.SparkContext#defaultParallelism")
  public static int javaSlices(SparkContext context) {
    return slices(context.defaultParallelism());
  }

  private static int otherThan(int count) {
    int index = Math.floorMod(ActiveVariation.seed(), COUNTS.length);
    return COUNTS[COUNTS[index] == count ? (index + 1) % COUNTS.length : index];
  }
}
