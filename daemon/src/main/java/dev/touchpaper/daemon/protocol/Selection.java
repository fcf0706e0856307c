package dev.touchpaper.daemon.protocol;

import java.io.Serializable;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Which of a class's tests to run. Each part narrows it further.
 *
 * @param names patterns as Surefire's {@code -Dtest} takes them, or empty
 * @param includedTags lists of tag expressions; a test must match one from each list
 * @param onlyMethod a method's name, or empty
 * @param exceptIds the unique ids of tests that have run already
 */
public record Selection(
    String names,
    List<List<String>> includedTags,
    List<String> excludedTags,
    String onlyMethod,
    Set<String> exceptMethods,
    Set<String> exceptIds)
    implements Serializable {
  public static Selection of(String names, List<List<String>> included, List<String> excluded) {
    return new Selection(names, included, excluded, "", Set.of(), Set.of());
  }

  public Selection only(String method) {
    return new Selection(names, includedTags, excludedTags, method, exceptMethods, exceptIds);
  }

  public Selection withoutMethods(Collection<String> methods) {
    return new Selection(
        names, includedTags, excludedTags, onlyMethod, Set.copyOf(methods), exceptIds);
  }

  public Selection ofEveryMethod() {
    return new Selection(names, includedTags, excludedTags, "", Set.of(), exceptIds);
  }

  public Selection withoutIds(Collection<String> ids) {
    Set<String> all = new HashSet<>(exceptIds);
    all.addAll(ids);
    return new Selection(names, includedTags, excludedTags, onlyMethod, exceptMethods, all);
  }
}
