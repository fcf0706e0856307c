package dev.touchpaper.engine.shortcuts.contextrelease;

import dev.touchpaper.engine.Shortcut;
import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.Since;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Cuts the two ways in which a stopped context stays reachable. */
public final class ReleaseHooks {
  /** A pool with a lower limit soon reaches it, and then does use its threads again. */
  private static final int WIDE_POOL = 128;

  private static volatile Map<?, ?> executorSessions = new HashMap<>();

  private ReleaseHooks() {}

  /**
   * Each thread has inherited the session that it first worked for, and would idle for a minute.
   */
  @After("org.apache.spark.util.ThreadUtils$#newDaemonCachedThreadPool(Ljava/lang/String;II)")
  public static ThreadPoolExecutor retireIdleThreads(ThreadPoolExecutor pool) {
    if (pool.getCorePoolSize() >= WIDE_POOL) {
      pool.setKeepAliveTime(200, TimeUnit.MILLISECONDS);
      Shortcut.CONTEXT_RELEASE.ran();
    }
    return pool;
  }

  @Since("4.1")
  @After("org.apache.spark.executor.IsolatedSessionState$#sessions()")
  public static ConcurrentHashMap<?, ?> noteSessions(ConcurrentHashMap<?, ?> sessions) {
    executorSessions = sessions;
    return sessions;
  }

  /** The map is static, since Spark expects an executor to be the last thing that its JVM does. */
  @After("org.apache.spark.executor.Executor#stop()")
  public static void forgetSessions() {
    executorSessions.clear();
  }
}
