package dev.touchpaper.verify;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;

/** One run of the user's command. */
record Trial(SortedMap<String, Verdict> verdicts, Duration wall, Path log) {

  Verdict of(String test) {
    return verdicts.getOrDefault(test, Verdict.NOT_RUN);
  }

  /** The tests of either run that ended otherwise in the other. */
  SortedSet<String> differing(Trial other) {
    SortedSet<String> differing = differing(other, verdicts.keySet());
    differing.addAll(differing(other, other.verdicts.keySet()));
    return differing;
  }

  /** Those of these tests that ended otherwise in the other run. */
  SortedSet<String> differing(Trial other, Collection<String> tests) {
    SortedSet<String> differing = new TreeSet<>(tests);
    differing.removeIf(test -> of(test) == other.of(test));
    return differing;
  }
}
