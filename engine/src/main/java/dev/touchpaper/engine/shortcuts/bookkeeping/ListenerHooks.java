package dev.touchpaper.engine.shortcuts.bookkeeping;

import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Self;
import dev.touchpaper.engine.hook.TargetField;
import java.util.List;
import org.apache.spark.HeartbeatReceiver;
import org.apache.spark.scheduler.AsyncEventQueue;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerExecutorAdded;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;

/** Each event wakes a thread for each queue, and one queue's only listener ignores nearly all. */
public final class ListenerHooks {
  private ListenerHooks() {}

  @Instead("org.apache.spark.scheduler.AsyncEventQueue#post(")
  public static boolean skipUnheard(
      @Self AsyncEventQueue queue,
      @TargetField("name") String name,
      @Arg(0) SparkListenerEvent event) {
    if (!name.equals("executorManagement")
        || event instanceof SparkListenerExecutorAdded
        || event instanceof SparkListenerExecutorRemoved) {
      return false;
    }
    List<?> listeners = queue.listeners();
    return listeners.size() == 1 && listeners.get(0).getClass() == HeartbeatReceiver.class;
  }
}
