package dev.touchpaper.daemon.usage;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What was touched in some stretch of a run. A unit is a class or a module of the project's.
 *
 * @param units those that were loaded, asked for or run
 * @param others each other dependency, with the units that the test was in when it first came
 * @param existed for each {@link Use#FILE} among those, whether it was there when it first came
 */
public record Accesses(
    Set<String> units, Map<String, Set<String>> others, Map<String, Boolean> existed) {
  public Accesses() {
    this(ConcurrentHashMap.newKeySet(), new ConcurrentHashMap<>(), new ConcurrentHashMap<>());
  }
}
