package dev.touchpaper.kit;

import dev.touchpaper.sessions.Cluster;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one Spark of this JVM. It starts on first use, and again when a launch differs. */
final class SharedSpark {
  /** So that a cluster that is down costs one wait, and not one for each class. */
  private static final Map<Launch, IllegalStateException> UNAVAILABLE = new HashMap<>();

  private static @Nullable Backend running;

  private SharedSpark() {}

  static synchronized Backend get(Launch launch) {
    if (running != null && running.launch().equals(launch) && running.isLive()) {
      return running;
    }
    IllegalStateException failure = UNAVAILABLE.get(launch);
    if (failure != null) {
      throw new IllegalStateException(failure.getMessage(), failure.getCause());
    }
    stop();
    running =
        launch.cluster().isPresent()
            ? join(launch.cluster().get(), launch)
            : ClassicBackend.start(launch);
    return running;
  }

  /** Deletes the files that were kept for the whole run. A local Spark stays up for another. */
  static synchronized void endOfRun() {
    StoredFixtures.forgetFiles();
    if (running != null) {
      Backend last = running;
      if (last.launch().isRemote()) {
        stop(); // Frees the cluster's cores, and the warehouse.
      }
      ScratchSpace.deleteAll(last);
    }
  }

  private static void stop() {
    Backend stopping = running;
    running = null;
    if (stopping != null) {
      stopping.stop();
    }
  }

  private static Backend join(Cluster cluster, Launch launch) {
    try {
      cluster.requireReachable();
      return cluster.isConnect() ? ConnectBackend.start(launch) : ClassicBackend.start(launch);
    } catch (Exception e) { // Scala throws checked exceptions undeclared.
      IllegalStateException failure = cluster.unavailable(e);
      UNAVAILABLE.put(launch, failure);
      throw failure;
    }
  }
}
