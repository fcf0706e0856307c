package dev.touchpaper.engine.shortcuts.taskcopy;

import dev.touchpaper.core.jvm.JdkInternals;
import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Self;
import dev.touchpaper.engine.hook.TargetField;
import dev.touchpaper.engine.support.ThreadStacks;
import java.util.concurrent.ThreadFactory;

/**
 * Gives Spark's threads the room to copy a long lineage. Java serialization is called so seldom
 * under this shortcut that it stays interpreted, and it then needs twice the stack or more.
 */
public final class StackHooks {
  private StackHooks() {}

  @After("org.apache.spark.util.UninterruptibleThread#<init>(Ljava/lang/Runnable;")
  public static void taskThreadMade(@Self Object thread) {
    enlarge((Thread) thread);
  }

  @Before("org.apache.spark.util.EventLoop#start()")
  public static void schedulerStarts(@TargetField("eventThread") Thread thread) {
    enlarge(thread);
  }

  /** Among these pools are the ones that send tasks and read their results. */
  @After("org.apache.spark.util.ThreadUtils$#namedThreadFactory")
  public static ThreadFactory poolMade(ThreadFactory factory) {
    return work -> {
      Thread thread = factory.newThread(work);
      enlarge(thread);
      return thread;
    };
  }

  private static void enlarge(Thread thread) {
    JdkInternals.setStackSize(thread, ThreadStacks.ROOMY);
  }
}
