package dev.touchpaper.kit;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.sessions.AnySpark;
import java.net.URI;
import java.net.URL;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.DefaultConfiguration;

/** Keeps Spark from logging at INFO, as it does when a project has no logging set-up of its own. */
final class QuietLogs {
  private QuietLogs() {}

  static void unlessConfigured() {
    // Projects that log through Logback leave Log4j's core out.
    if (AnySpark.has("org.apache.logging.log4j.core.LoggerContext")
        && LogManager.getContext(false) instanceof LoggerContext context
        && isDefault(context.getConfiguration())) {
      URL quiet = requireNonNull(QuietLogs.class.getResource("quiet-log4j2.properties"));
      context.setConfigLocation(URI.create(quiet.toString()));
    }
  }

  private static boolean isDefault(Configuration configuration) {
    return configuration instanceof DefaultConfiguration
        || String.valueOf(configuration.getConfigurationSource().getLocation())
            .contains("org/apache/spark/log4j2-");
  }
}
