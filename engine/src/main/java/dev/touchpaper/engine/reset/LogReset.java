package dev.touchpaper.engine.reset;

import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.impl.Log4jContextFactory;

/** Has Log4j read its settings again, which undoes the levels and appenders that tests gave it. */
public final class LogReset {
  private LogReset() {}

  public static void run() {
    if (LogManager.getFactory() instanceof Log4jContextFactory factory) {
      factory.getSelector().getLoggerContexts().forEach(LoggerContext::reconfigure);
    }
  }
}
