package dev.touchpaper.engine.shortcuts.bookkeeping;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.support.SelfCheck;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Each new rule, plan and RDD asks for a logger, and Log4j walks the stack to find its context. */
public final class LoggerHooks {
  private static final Map<String, Logger> LOGGERS = new ConcurrentHashMap<>();

  private LoggerHooks() {}

  @Redirect(
      value = "org.apache.spark.internal.Logging#log()",
      call = "org.slf4j.LoggerFactory#getLogger(Ljava/lang/String;)")
  public static Logger logger(String name) {
    Logger logger = LOGGERS.get(name);
    if (logger == null) {
      logger = LoggerFactory.getLogger(name);
      LOGGERS.put(name, logger);
    } else if (SelfCheck.ON) {
      SelfCheck.compare(Shortcut.BOOKKEEPING, "a logger", LoggerFactory.getLogger(name), logger);
    }
    return logger;
  }

  /** A test may replace the logging context, but hardly while Spark runs. */
  @Before("org.apache.spark.SparkEnv#stop")
  public static void forget() {
    LOGGERS.clear();
  }
}
