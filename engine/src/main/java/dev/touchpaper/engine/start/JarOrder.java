package dev.touchpaper.engine.start;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Puts first the jars that most of an archive's classes come from. The JVM that makes an archive
 * searches the jars in turn for each class, and only interprets, so this halves its time.
 */
final class JarOrder {
  private JarOrder() {}

  /**
   * The positions of the jars, in an order in which each class is still found in the same jar.
   *
   * @param wanted internal names of classes
   */
  static int[] busiestFirst(List<Path> jars, Set<String> wanted) throws IOException {
    int[] weights = new int[jars.size()];
    Map<String, Integer> heaviestLaterHolder = new HashMap<>();
    for (int i = jars.size() - 1; i >= 0; i--) {
      List<String> names =
          ClassPath.classesIn(ClassPath.reachedFrom(jars.get(i))).stream()
              .map(ClassPath::internalName)
              .toList();
      weights[i] = (int) names.stream().filter(wanted::contains).count();
      for (String name : names) {
        // The sort is stable, so an equal weight keeps a jar ahead of those that it shadows.
        weights[i] = Math.max(weights[i], heaviestLaterHolder.getOrDefault(name, 0));
      }
      for (String name : names) {
        heaviestLaterHolder.put(name, weights[i]);
      }
    }
    return IntStream.range(0, jars.size())
        .boxed()
        .sorted(Comparator.comparingInt(position -> -weights[position]))
        .mapToInt(Integer::intValue)
        .toArray();
  }
}
