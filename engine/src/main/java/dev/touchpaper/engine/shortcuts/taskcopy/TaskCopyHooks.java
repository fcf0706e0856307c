package dev.touchpaper.engine.shortcuts.taskcopy;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.serial.CompactForm;
import dev.touchpaper.engine.support.SelfCheck;
import java.io.ObjectInputFilter;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.serializer.JavaSerializerInstance;
import org.apache.spark.serializer.SerializerHelper$;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.util.Utils;
import org.apache.spark.util.io.ChunkedByteBuffer;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** Where Spark serializes for its own threads, and where it reads that back. */
public final class TaskCopyHooks {

  /** Larger results keep their size, because it counts towards {@code maxResultSize}. */
  private static final int LARGEST_RESULT = 1 << 16;

  /** What tasks' loaders delegate to first, or null if there is no such loader. */
  private static volatile WeakReference<ClassLoader> taskLoader = new WeakReference<>(null);

  private static volatile boolean resultSizesAreLimited;

  private TaskCopyHooks() {}

  @After("org.apache.spark.executor.Executor#<init>")
  public static void executorStarted(@Arg(2) SparkEnv env) {
    SparkConf conf = env.conf();
    boolean usable =
        !conf.getBoolean("spark.executor.userClassPathFirst", false)
            && ObjectInputFilter.Config.getSerialFilter() == null;
    taskLoader = new WeakReference<>(usable ? Utils.getContextOrSparkClassLoader() : null);
    resultSizesAreLimited =
        Stream.of("spark.driver.maxResultSize", "spark.task.maxDirectResultSize")
            .anyMatch(conf::contains);
  }

  @Redirect(
      value = {
        "org.apache.spark.scheduler.DAGScheduler#submitMissingTasks",
        "org.apache.spark.scheduler.TaskSetManager#prepareLaunchingTask",
        "?org.apache.spark.scheduler.DAGScheduler#$anonfun$submitMissingTasks*",
        "?org.apache.spark.util.ClosureCleaner$#ensureSerializable",
        "?org.apache.spark.util.SparkClosureCleaner$#clean"
      },
      call = "org.apache.spark.serializer.SerializerInstance#serialize")
  public static ByteBuffer serializeTask(
      SerializerInstance serializer, Object task, ClassTag<Object> tag) {
    ByteBuffer compact = write(serializer, task, CompactForm.LARGEST);
    return compact == null ? serializer.serialize(task, tag) : compact;
  }

  @Redirect(
      value = "org.apache.spark.executor.Executor$TaskRunner#run",
      call = "org.apache.spark.serializer.SerializerHelper$#serializeToChunkedBuffer(")
  public static ChunkedByteBuffer serializeResult(
      SerializerHelper$ helper,
      SerializerInstance serializer,
      @Nullable Object result,
      long size,
      ClassTag<Object> tag) {
    ByteBuffer compact =
        resultSizesAreLimited || size > LARGEST_RESULT
            ? null
            : write(serializer, result, LARGEST_RESULT);
    return compact == null
        ? helper.serializeToChunkedBuffer(serializer, result, size, tag)
        : new ChunkedByteBuffer(compact);
  }

  private static @Nullable ByteBuffer write(
      SerializerInstance serializer, @Nullable Object root, int limit) {
    ClassLoader loader = taskLoader.get();
    // To the hooks that read, null means "not mine", so null is never written.
    if (root == null || loader == null || serializer.getClass() != JavaSerializerInstance.class) {
      return null;
    }
    ByteBuffer compact = CompactForm.write(root, loader, limit);
    if (compact == null) {
      return null;
    }
    Shortcut.TASK_COPY.ran();
    if (SelfCheck.ON) {
      CopyCheck.compare(serializer, root, compact, loader);
    }
    return compact;
  }

  /** Always, because a task may still be running when its context has stopped. */
  @Always
  @Instead("org.apache.spark.serializer.JavaSerializerInstance#deserialize(")
  public static @Nullable Object deserialize(@Arg(0) ByteBuffer bytes) throws Throwable {
    return CompactForm.canRead(bytes) ? CompactForm.read(bytes) : null;
  }

  @Always
  @Instead("org.apache.spark.serializer.SerializerHelper$#deserializeFromChunkedBuffer")
  public static @Nullable Object deserializeResult(
      @Arg(0) SerializerInstance serializer, @Arg(1) ChunkedByteBuffer bytes) throws Throwable {
    ByteBuffer[] chunks = bytes.chunks();
    boolean compact =
        serializer instanceof JavaSerializerInstance
            && chunks.length > 0
            && CompactForm.canRead(chunks[0]);
    return compact ? CompactForm.read(bytes.toByteBuffer()) : null;
  }
}
