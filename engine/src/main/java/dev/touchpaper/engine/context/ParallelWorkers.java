package dev.touchpaper.engine.context;

import dev.touchpaper.core.launch.LaunchProperty;
import dev.touchpaper.engine.support.ParallelForks;
import java.io.File;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Gives a JVM private default warehouse and metastore folders if others work in the same directory.
 * A JVM on its own keeps Spark's defaults, which its tests can see.
 */
final class ParallelWorkers {
  private static final @Nullable File PRIVATE_FOLDER = privateFolder();

  private ParallelWorkers() {}

  private static @Nullable File privateFolder() {
    String given = LaunchProperty.PRIVATE_FOLDER.value().orElse(null);
    if (given != null) {
      return given.isEmpty() ? null : new File(given);
    }
    return ParallelForks.exist()
        ? Utils.createTempDir(System.getProperty("java.io.tmpdir"), "touchpaper")
        : null;
  }

  /** Derby keeps {@code metastore_db} and its log in its home folder. */
  static void prepareMetastore() {
    if (PRIVATE_FOLDER != null) {
      System.getProperties().putIfAbsent("derby.system.home", PRIVATE_FOLDER.getPath());
    }
  }

  static String warehouse(String shared) {
    return PRIVATE_FOLDER == null
        ? shared
        : new File(PRIVATE_FOLDER, "spark-warehouse").toURI().toString();
  }
}
