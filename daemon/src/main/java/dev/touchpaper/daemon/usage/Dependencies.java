package dev.touchpaper.daemon.usage;

import dev.touchpaper.core.cache.CacheFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Works out what each test of one process used. Code is loaded, and a shared fixture is built, only
 * once in a process, so each test also inherits from those before it:
 *
 * <ul>
 *   <li>the loaded code that its own leads to;
 *   <li>code that was loaded by name, such as a Spark extension, since anything may hold that;
 *   <li>files that were read from inside some of its code, which may have kept the result, and
 *       files that were read from inside none of the project's.
 * </ul>
 */
public final class Dependencies {
  /** Stands for a holder that every test uses. */
  private static final String ANYONE = "";

  private final CodeGraph graph;
  private final Fingerprints fingerprints;
  private final RevealingNames revealingNames;
  private final long startMillis;

  private final Set<String> loaded = new HashSet<>();
  private final Set<String> loadedByName = new HashSet<>();
  private final Map<String, Set<String>> holders = new HashMap<>();
  private final Map<String, Boolean> existedAtFirst = new HashMap<>();

  /**
   * @param properties values, beside those of variables, that no record may give away
   */
  public Dependencies(
      CodeGraph graph, Path project, Collection<String> properties, long startMillis) {
    this.graph = graph;
    this.startMillis = startMillis;
    fingerprints = new Fingerprints(project, System.getenv(), CacheFolder.ofThisJvm());
    revealingNames = new RevealingNames(project, properties);
  }

  /** Takes in what was touched as these tests were being found, which is no one test's doing. */
  public void share(Collection<String> tests, Accesses accessed) throws IOException {
    takeIn(tests, accessed, Set.of());
  }

  /** Returns the fingerprint of each dependency. The tests depend on all that any of them used. */
  public Map<String, String> of(List<String> tests, Accesses accessed) throws IOException {
    Set<String> keepers = new HashSet<>(graph.filledBy(tests, accessed.units()));
    keepers.addAll(tests);
    takeIn(tests, accessed, keepers);

    List<String> roots = new ArrayList<>(loadedByName);
    roots.addAll(tests);
    Set<String> used = graph.reachable(roots, loaded);
    Set<String> keys = new HashSet<>();
    used.forEach(unit -> keys.add(Use.FILE.key(graph.fileOf(unit).toString())));
    holders.forEach((key, known) -> {
      if (known.contains(ANYONE) || !Collections.disjoint(known, used)) {
        keys.add(key);
      }
    });
    return fingerprintsOf(revealingNames.leftOutOf(keys));
  }

  private void takeIn(Collection<String> tests, Accesses accessed, Set<String> keepers)
      throws IOException {
    accessed.existed().forEach(existedAtFirst::putIfAbsent);
    loaded.addAll(accessed.units());
    Set<String> unexplained = new HashSet<>(accessed.units());
    unexplained.removeAll(graph.reachable(tests, loaded));
    loadedByName.addAll(unexplained);
    accessed
        .others()
        .forEach((key, stack) -> {
          Set<String> known = holders.computeIfAbsent(key, first -> new HashSet<>());
          known.addAll(stack.isEmpty() ? Set.of(ANYONE) : stack);
          known.addAll(keepers);
        });
  }

  /** Spark renames a folder of output, so the files in it are there when they are first named. */
  private boolean isInNewFolder(String key) {
    return Use.isPath(key)
        && Stream.iterate(fingerprints.pathOf(key).getParent(), Objects::nonNull, Path::getParent)
            .anyMatch(
                folder -> !existedAtFirst.getOrDefault(Use.FILE.key(folder.toString()), true));
  }

  /** A file that changed, came or went during the run may have been read before that, or after. */
  private Map<String, String> fingerprintsOf(Set<String> keys) {
    Map<String, String> found = new HashMap<>();
    for (String key : keys) {
      String fingerprint = fingerprints.of(key);
      Boolean existed = isInNewFolder(key) ? Boolean.valueOf(false) : existedAtFirst.get(key);
      boolean changed =
          fingerprints.changedAfter(key, startMillis)
              || (existed != null && existed != Files.exists(fingerprints.pathOf(key)));
      // A folder that the run made, as Spark makes its warehouse, has keys for what is in it.
      boolean isNewFolder =
          existed != null && !existed && Files.isDirectory(fingerprints.pathOf(key));
      found.put(
          key, isNewFolder ? Fingerprints.ofAbsentFile() : changed ? Use.UNKNOWN : fingerprint);
    }
    return found;
  }
}
