package dev.touchpaper.daemon.protocol;

import dev.touchpaper.core.files.Folders;
import java.nio.file.Path;
import java.util.List;

/** What a worker keeps on disk. It is inside a folder that only the user can enter. */
public record WorkerFolder(Path path) {
  public Path socket() {
    return path.resolve("socket");
  }

  /** Its JVM's options, until that has started. */
  public Path options() {
    return path.resolve("options");
  }

  public Path out() {
    return path.resolve("out");
  }

  public Path err() {
    return path.resolve("err");
  }

  /** Holds the default warehouse and metastore. */
  public Path scratch() {
    return path.resolve("scratch");
  }

  /** Where a worker that leaves of its own accord says why. */
  public Path farewell() {
    return path.resolve("farewell");
  }

  /** Deletes what tests have printed or written, which may hold a secret. */
  public void deleteOutput() {
    List.of(out(), err(), scratch()).forEach(Folders::delete);
  }
}
