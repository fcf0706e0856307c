package dev.touchpaper.daemon.usage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which of a project's classes, or modules, name which others. */
public interface CodeGraph {
  Path fileOf(String unit);

  Set<String> mentionedBy(String unit) throws IOException;

  /** The units in whose shared state these tests may have put something that they read. */
  Set<String> filledBy(List<String> tests, Set<String> accessed) throws IOException;

  /** The roots, and the units that they lead to through those that have been loaded. */
  default Set<String> reachable(Collection<String> roots, Set<String> loaded) throws IOException {
    Set<String> reached = new HashSet<>(roots);
    Deque<String> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      for (String next : mentionedBy(pending.pop())) {
        if (loaded.contains(next) && reached.add(next)) {
          pending.push(next);
        }
      }
    }
    return reached;
  }
}
