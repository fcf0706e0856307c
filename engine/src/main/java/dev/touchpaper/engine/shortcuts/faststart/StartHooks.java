package dev.touchpaper.engine.shortcuts.faststart;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.hook.Self;
import dev.touchpaper.engine.support.Handover;
import dev.touchpaper.engine.support.LargeTasks;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.executor.TaskMetrics;

/** Keeps the restart from showing, and reports the work that a tuned JVM would be slow at. */
public final class StartHooks {
  private StartHooks() {}

  /** Spark sizes its pages by the collector, and a page's size ends up in a plan's statistics. */
  @Always
  @After("org.apache.spark.util.Utils$#isG1GC()")
  public static boolean isG1(boolean now) {
    return now || Handover.MAX_MEMORY.value().isPresent();
  }

  /** And by the heap's limit, which collectors report differently. */
  @Always
  @Redirect(
      value = {
        "?org.apache.spark.internal.config.Tests$#<init>",
        "?org.apache.spark.internal.config.Tests$#<clinit>"
      },
      call = "java.lang.Runtime#maxMemory")
  public static long maxMemory(Runtime runtime) {
    return Handover.MAX_MEMORY.value().map(Long::parseLong).orElse(runtime.maxMemory());
  }

  /**
   * The first JVM's holds on the cache pass to this one with the process, though on Linux only
   * since 5.11. They keep other processes away, and these keep this JVM's own trimming away too.
   */
  @Always
  @Before("org.apache.spark.SparkContext$#markPartiallyConstructed")
  public static void renewHolds() {
    for (Handover file : List.of(Handover.OVERLAY, Handover.ARCHIVE, Handover.CLASS_LIST)) {
      file.value().map(Path::of).ifPresent(path -> CacheFolder.ofThisJvm().hold(path));
    }
  }

  @Before("org.apache.spark.executor.TaskMetrics#setExecutorCpuTime")
  public static void taskFinished(@Self TaskMetrics task, @Arg(0) long cpuNanos) {
    LargeTasks.note(
        cpuNanos, task.inputMetrics().recordsRead() + task.shuffleReadMetrics().recordsRead());
  }
}
