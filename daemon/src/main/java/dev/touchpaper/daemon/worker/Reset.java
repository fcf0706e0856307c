package dev.touchpaper.daemon.worker;

import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.jvm.JdkInternals;
import dev.touchpaper.daemon.protocol.WorkerFolder;
import dev.touchpaper.engine.reset.SparkReset;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;
import java.util.Set;

/** What any run leaves to clear up, whichever language its tests are in. */
final class Reset {
  private Reset() {}

  /**
   * Does what an exit would have done, or returns why the JVM must really exit.
   *
   * @param libraries the last of the class loaders that outlast a run
   */
  static Optional<String> conclude(LastingCalls calls, ClassLoader libraries) throws IOException {
    Optional<String> obstacle = calls.obstacle().or(() -> Libraries.obstacle(libraries));
    return obstacle.isPresent() ? obstacle : ExitWork.run();
  }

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
    Optional<String> straggler = before.straggler(projectClasses);
    before.restore();
    Folders.delete(folder.scratch());
    // A worker that is killed while it is idle cannot delete what its tests printed.
    Files.write(folder.out(), new byte[0]);
    Files.write(folder.err(), new byte[0]);
    return straggler.map(name -> "its tests left the thread \"" + name + "\" running");
  }
}
