package dev.touchpaper.runner.worker;

import dev.touchpaper.engine.reset.SparkReset;
import dev.touchpaper.engine.support.Folders;
import dev.touchpaper.engine.support.JdkInternals;
import dev.touchpaper.runner.protocol.WorkerFolder;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/** What any run leaves to clear up, whichever language its tests are in. */
final class Reset {
  private static final String DERBY = "org.apache.derby.iapi.services.monitor.Monitor";

  private Reset() {}

  /**
   * Leaves the JVM as the run found it, or returns why it cannot.
   *
   * @param projectClasses by internal name
   */
  static Optional<String> to(JvmState before, WorkerFolder folder, Set<String> projectClasses)
      throws IOException, InterruptedException {
    ClassLoader libraries = ClassLoader.getSystemClassLoader();
    if (JdkInternals.hasLoaded(libraries, "org.apache.spark.SparkContext")) {
      try {
        SparkReset.run();
      } catch (ReflectiveOperationException | LinkageError e) {
        return Optional.of("its Spark could not be reset: " + e);
      }
    }
    if (JdkInternals.hasLoaded(libraries, DERBY)) {
      return Optional.of("its tests started Derby, which cannot be reset");
    }
    Optional<String> straggler = before.straggler(projectClasses);
    before.restore();
    Folders.delete(folder.scratch());
    return straggler.map(name -> "its tests left the thread \"" + name + "\" running");
  }
}
