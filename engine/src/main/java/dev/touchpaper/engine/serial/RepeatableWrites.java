package dev.touchpaper.engine.serial;

import dev.touchpaper.engine.support.Library;
import java.util.List;
import java.util.Set;
import org.apache.spark.SparkEnv;
import org.apache.spark.serializer.JavaSerializer;

/**
 * The classes whose {@code writeObject}, {@code writeReplace} or {@code writeExternal} method is
 * known to change nothing that a second call would see, and to run none of the user's code.
 *
 * <p>Being Spark's is not enough. The accumulator behind {@code observe}, for one, serializes its
 * buffer in place, and a user's accumulator inherits a method that calls its {@code copyAndReset}.
 */
final class RepeatableWrites {
  private static final String SPARK = "org.apache.spark.";

  private static final List<String> PACKAGES =
      List.of("java.", "sun.util.", "scala.", "org.sparkproject.guava.collect.");

  private static final Set<String> SPARK_CLASSES =
      Set.of(
          "api.python.PythonAccumulatorV2",
          "broadcast.TorrentBroadcast",
          "rdd.CartesianPartition",
          "rdd.CoalescedRDDPartition",
          "rdd.NarrowCoGroupSplitDep",
          "rdd.PartitionerAwareUnionRDDPartition",
          "rdd.UnionPartition",
          "rdd.ZippedPartitionsPartition",
          "rpc.netty.NettyRpcEndpointRef",
          "scheduler.CompressedMapStatus",
          "scheduler.DirectTaskResult",
          "scheduler.HighlyCompressedMapStatus",
          "serializer.JavaSerializer",
          "sql.catalyst.expressions.UnsafeArrayData",
          "sql.catalyst.expressions.UnsafeMapData",
          "sql.catalyst.expressions.UnsafeRow",
          "sql.delta.stats.ArrayAccumulator",
          "sql.delta.util.SetAccumulator",
          "sql.execution.metric.SQLMetric",
          "sql.util.PartitionKeyedAccumulator",
          "storage.BlockManagerId",
          "storage.StorageLevel",
          "unsafe.types.UTF8String",
          "util.CollectionAccumulator",
          "util.DoubleAccumulator",
          "util.LongAccumulator",
          "util.SerializableConfiguration",
          "util.SerializableJobConf",
          "util.io.ChunkedByteBuffer");

  /** With Kryo, these hand the user's values to it, and it may call the user's serializers. */
  private static final Set<String> ONLY_WITH_JAVA_SERIALIZER =
      Set.of(SPARK + "RangePartitioner", SPARK + "rdd.ParallelCollectionPartition");

  private RepeatableWrites() {}

  /** It takes the object's own class, since an inherited method may call what that overrides. */
  static boolean include(Class<?> type) {
    String name = type.getName();
    return Library.contains(type)
        && (PACKAGES.stream().anyMatch(name::startsWith)
            || (name.startsWith(SPARK) && SPARK_CLASSES.contains(name.substring(SPARK.length())))
            || Throwable.class.isAssignableFrom(type)
            || needJavaSerializer(type));
  }

  static boolean needJavaSerializer(Class<?> type) {
    return ONLY_WITH_JAVA_SERIALIZER.contains(type.getName());
  }

  static boolean hasJavaSerializer() {
    SparkEnv env = SparkEnv.get();
    return env != null && env.serializer() instanceof JavaSerializer;
  }
}
