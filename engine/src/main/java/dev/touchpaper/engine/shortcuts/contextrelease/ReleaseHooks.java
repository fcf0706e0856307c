package dev.touchpaper.engine.shortcuts.contextrelease;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.hook.Since;
import java.lang.ref.Cleaner;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Cuts the ways in which a stopped context stays reachable. */
public final class ReleaseHooks {
  /** A pool with a lower limit soon reaches it, and then does use its threads again. */
  private static final int WIDE_POOL = 128;

  private static volatile Map<?, ?> executorSessions = new HashMap<>();

  private static final String ARTIFACTS = "?org.apache.spark.sql.artifact.ArtifactManager#";

  private static final Set<Cleaner.Cleanable> CLEAN_UPS =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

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

  @Since("4.0")
  @Redirect(
      value = {ARTIFACTS + "<init>", ARTIFACTS + "getCleanable"},
      call = "java.lang.ref.Cleaner#register")
  public static Cleaner.Cleanable noteCleanUp(Cleaner cleaner, Object manager, Runnable action) {
    Cleaner.Cleanable cleanUp = cleaner.register(manager, action);
    CLEAN_UPS.add(cleanUp);
    return cleanUp;
  }

  /**
   * For when no session will be used again. Each one's clean-up waits for it to be unreachable, but
   * holds its context, and so the class loader, and so any static field that the session is in.
   */
  public static void cleanUpSessions() {
    for (Cleaner.Cleanable each : CLEAN_UPS.toArray(new Cleaner.Cleanable[0])) {
      try {
        each.clean();
      } catch (RuntimeException ignored) {
        // Its context has stopped. The cleaner would ignore this too.
      }
    }
  }
}
