package dev.touchpaper.verify;

import dev.touchpaper.core.status.StatusFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * One run of the user's command.
 *
 * @param reports the XML files that it wrote
 * @param statuses the details of what its JVMs said of the engine
 */
record Trial(
    SortedMap<String, Verdict> verdicts,
    int exitCode,
    Set<Path> reports,
    Map<StatusFile.Kind, List<String>> statuses,
    Duration wall,
    Path log) {

  /** Stands for the command as a whole, which can fail though every test passes. */
  static final String EXIT_CODE = "the command's exit code";

  /** How often a verdict must repeat. With less, chance would often pass for a cause. */
  private static final int REPEATS = 2;

  interface Rerun {
    Trial run() throws IOException;
  }

  Verdict of(String test) {
    if (test.equals(EXIT_CODE)) {
      return exitCode == 0 ? Verdict.PASSED : Verdict.FAILED;
    }
    return verdicts.getOrDefault(test, Verdict.NOT_RUN);
  }

  int count(Verdict verdict) {
    return Collections.frequency(verdicts.values(), verdict);
  }

  List<String> said(StatusFile.Kind kind) {
    return statuses.getOrDefault(kind, List.of());
  }

  /** The tests of either run that ended otherwise in the other. */
  SortedSet<String> differing(Trial other) {
    return Verdict.differing(verdicts, other.verdicts);
  }

  /** Those of these tests that ended otherwise in the other run. */
  SortedSet<String> differing(Trial other, Collection<String> tests) {
    SortedSet<String> differing = new TreeSet<>(tests);
    differing.removeIf(test -> of(test) == other.of(test));
    return differing;
  }

  /** Takes out of the tests, and returns, those that end otherwise when this run is repeated. */
  SortedSet<String> takeUnsteady(Set<String> tests, Rerun again) throws IOException {
    SortedSet<String> unsteady = new TreeSet<>();
    for (int i = 0; i < REPEATS && !tests.isEmpty(); i++) {
      unsteady.addAll(differing(again.run(), tests));
      tests.removeAll(unsteady);
    }
    return unsteady;
  }
}
