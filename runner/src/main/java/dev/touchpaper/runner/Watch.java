package dev.touchpaper.runner;

import dev.touchpaper.core.files.Stamps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The wait between two runs of {@code --watch}. */
public final class Watch {
  private static final long LEAST_PAUSE_MILLIS = 25;

  /** However large the project, looking takes no more than a tenth of a core. */
  private static final int PAUSE_FOR_EACH_LOOK = 9;

  private static final Pattern CODE =
      Pattern.compile(".*(\\.(java|scala|kt|kts|groovy|gradle|sbt|py|sql|class|jar)|pom\\.xml)");

  /** The files that a person edits. */
  public interface Sources {
    Map<String, String> stamps() throws IOException;
  }

  private Watch() {}

  /**
   * Returns when the tests are to run again.
   *
   * @param atStart the sources as the last run began
   * @param used what its tests read
   */
  public static void awaitChange(
      Sources sources, Map<String, String> atStart, Collection<Path> used, Consumer<String> notes)
      throws IOException, InterruptedException {
    // Tests write files too, so while they ran only a change to code counts.
    Map<String, String> settled = sources.stamps();
    boolean changed = Stamps.differing(atStart, settled).stream().anyMatch(CODE.asMatchPredicate());
    List<Path> data = used.stream().filter(Files::isRegularFile).toList();
    Map<String, String> settledData = Stamps.of(data);
    notes.accept("Watching for changes. Ctrl-C ends it.");
    for (long pause = 0; !changed; ) {
      Thread.sleep(Math.max(LEAST_PAUSE_MILLIS, pause));
      long start = System.nanoTime();
      changed = !sources.stamps().equals(settled) || !Stamps.of(data).equals(settledData);
      pause = PAUSE_FOR_EACH_LOOK * TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    }
  }
}
