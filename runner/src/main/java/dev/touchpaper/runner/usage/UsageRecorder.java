package dev.touchpaper.runner.usage;

import static java.util.Objects.requireNonNull;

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
  private final Touches.Scope scope;
  private final ClassGraph graph;
  private final Set<String> loaded = new HashSet<>();
  private final Set<String> loadedByName = new HashSet<>();
  private final Map<String, Set<String>> holders = new HashMap<>();
  private final Map<String, String> fingerprints = new HashMap<>();

  private @Nullable Touches touches;

  public UsageRecorder(Map<String, Path> projectClasses, Path project, Set<Path> ignored) {
    scope = new Touches.Scope(projectClasses, project, ignored);
    graph = new ClassGraph(projectClasses);
  }

  public void start() {
    touches = Touches.start(scope);
  }

  /** Returns the fingerprint of each dependency, or none if they are not known. */
  public Map<String, String> finish(String testClass) {
    Touches.stop();
    try {
      return JdkHooks.areInstalled()
          ? fingerprints(dependencies(testClass.replace('.', '/'), requireNonNull(touches)))
          : Map.of();
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException beingRebuilt) {
      return Map.of();
    }
  }

  private Set<String> dependencies(String test, Touches touched) throws IOException {
    loaded.addAll(touched.classes);
    Set<String> unexplained = new HashSet<>(touched.classes);
    unexplained.removeAll(graph.reachable(List.of(test), loaded));
    loadedByName.addAll(unexplained);

    Set<String> filled =
        graph.filledBy(touched.classes.stream().filter(each -> isPartOf(test, each)).toList());
    touched.others.forEach(
        (key, stack) -> {
          Set<String> known = holders.computeIfAbsent(key, first -> new HashSet<>());
          known.addAll(stack.isEmpty() ? Set.of(ANYONE) : stack);
          known.addAll(filled);
          known.add(test);
        });

    List<String> roots = new ArrayList<>(loadedByName);
    roots.add(test);
    Set<String> used = graph.reachable(roots, loaded);
    Set<String> keys = new HashSet<>();
    used.forEach(name -> keys.add(Use.FILE.key(String.valueOf(scope.projectClasses().get(name)))));
    holders.forEach(
        (key, known) -> {
          if (known.contains(ANYONE) || !Collections.disjoint(known, used)) {
            keys.add(key);
          }
        });
    return keys;
  }

  private static boolean isPartOf(String outer, String name) {
    return name.equals(outer) || name.startsWith(outer + "$");
  }

  /** A file that changed during the run may have been read before that, or after. */
  private Map<String, String> fingerprints(Set<String> keys) {
    Map<String, String> found = new HashMap<>();
    for (String key : keys) {
      String fingerprint =
          fingerprints.computeIfAbsent(key, each -> Use.fingerprint(each, System.getenv()));
      File file = new File(Use.nameIn(key));
      boolean hasContent = Use.of(key) == Use.LISTING || (Use.of(key) == Use.FILE && file.isFile());
      found.put(key, hasContent && file.lastModified() > startMillis ? Use.UNKNOWN : fingerprint);
    }
    return found;
  }
}
