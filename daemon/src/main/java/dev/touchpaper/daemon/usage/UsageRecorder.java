package dev.touchpaper.daemon.usage;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.daemon.protocol.Message;
import dev.touchpaper.daemon.protocol.WorkerFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Works out what each test class of one run used. A class is loaded, and a shared fixture is built,
 * only once in a JVM, so each test class also inherits from those before it:
 *
 * <ul>
 *   <li>the loaded classes that its own code leads to;
 *   <li>classes that were loaded by name, such as a Spark extension, since anything may hold those;
 *   <li>files that were read from inside one of its classes, which may have kept the result, and
 *       files that were read from inside none of the project's.
 * </ul>
 */
public final class UsageRecorder {
  /** Stands for a holder that every test class uses. */
  private static final String ANYONE = "";

  private final long startMillis = System.currentTimeMillis();
  private final Scope scope;
  private final RevealingNames revealingNames;
  private final ClassGraph graph;
  private final Set<String> loaded = new HashSet<>();
  private final Set<String> loadedByName = new HashSet<>();
  private final Map<String, Set<String>> holders = new HashMap<>();
  private final Map<String, Boolean> existedAtFirst = new HashMap<>();
  private final Map<String, String> fingerprints = new HashMap<>();

  private @Nullable AccessLog accesses;

  public UsageRecorder(Map<String, Path> projectClasses, Message.Begin begin, WorkerFolder worker)
      throws ClassNotFoundException {
    scope = new Scope(projectClasses, begin, worker);
    revealingNames = new RevealingNames(scope.project, begin.systemProperties());
    graph = new ClassGraph(projectClasses);
  }

  public void start() {
    accesses = AccessLog.start(scope);
  }

  /**
   * Returns the fingerprint of each dependency, or none if they are not known. The classes of one
   * test plan can share anything, so each depends on all that any of them used.
   */
  public Map<String, String> finish(List<String> testClasses) {
    AccessLog.stop();
    AccessLog accessed = requireNonNull(accesses);
    List<String> tests = testClasses.stream().map(name -> name.replace('.', '/')).toList();
    try {
      return JdkHooks.areInstalled()
          ? fingerprints(revealingNames.leftOutOf(dependencies(tests, accessed)))
          : Map.of();
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException beingRebuilt) {
      return Map.of();
    }
  }

  private Set<String> dependencies(List<String> tests, AccessLog accessed) throws IOException {
    accessed.existed.forEach(existedAtFirst::putIfAbsent);
    loaded.addAll(accessed.classes);
    Set<String> unexplained = new HashSet<>(accessed.classes);
    unexplained.removeAll(graph.reachable(tests, loaded));
    loadedByName.addAll(unexplained);

    Set<String> filled =
        graph.filledBy(accessed.classes.stream().filter(each -> isPartOf(tests, each)).toList());
    accessed.others.forEach((key, stack) -> {
      Set<String> known = holders.computeIfAbsent(key, first -> new HashSet<>());
      known.addAll(stack.isEmpty() ? Set.of(ANYONE) : stack);
      known.addAll(filled);
      known.addAll(tests);
    });

    List<String> roots = new ArrayList<>(loadedByName);
    roots.addAll(tests);
    Set<String> used = graph.reachable(roots, loaded);
    Set<String> keys = new HashSet<>();
    used.forEach(name -> keys.add(Use.FILE.key(String.valueOf(scope.projectClasses.get(name)))));
    holders.forEach((key, known) -> {
      if (known.contains(ANYONE) || !Collections.disjoint(known, used)) {
        keys.add(key);
      }
    });
    return keys;
  }

  private static boolean isPartOf(List<String> tests, String name) {
    return tests.stream().anyMatch(outer -> name.equals(outer) || name.startsWith(outer + "$"));
  }

  /** A file that changed, came or went during the run may have been read before that, or after. */
  private Map<String, String> fingerprints(Set<String> keys) {
    Map<String, String> found = new HashMap<>();
    for (String key : keys) {
      String fingerprint =
          fingerprints.computeIfAbsent(key, each -> Use.fingerprint(each, System.getenv()));
      File file = new File(Use.nameIn(key));
      boolean hasContent = Use.of(key) == Use.LISTING || (Use.of(key) == Use.FILE && file.isFile());
      Boolean existed = existedAtFirst.get(key);
      boolean changed =
          (hasContent && file.lastModified() > startMillis)
              || (existed != null && existed != file.exists());
      found.put(key, changed ? Use.UNKNOWN : fingerprint);
    }
    return found;
  }
}
