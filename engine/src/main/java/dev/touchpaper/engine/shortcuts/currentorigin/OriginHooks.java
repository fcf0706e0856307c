package dev.touchpaper.engine.shortcuts.currentorigin;

import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.TargetField;
import org.jspecify.annotations.Nullable;

/** Hands Catalyst a quicker variable for the current origin. */
public final class OriginHooks {
  private static volatile @Nullable QuickThreadLocal origin;

  private OriginHooks() {}

  /** This always runs, since a context may start or stop while a thread has an origin set. */
  @Always
  @Instead("org.apache.spark.sql.catalyst.trees.CurrentOrigin$#value()")
  public static ThreadLocal<Object> variable(@TargetField("value") ThreadLocal<Object> sparks) {
    QuickThreadLocal known = origin;
    return known != null ? known : replace(sparks);
  }

  private static synchronized QuickThreadLocal replace(ThreadLocal<Object> sparks) {
    QuickThreadLocal known = origin;
    if (known == null) {
      known = new QuickThreadLocal(sparks);
      origin = known;
    }
    return known;
  }
}
