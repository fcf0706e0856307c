package dev.touchpaper.verify;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Finds, by halving, the one change that makes each test's verdict differ. */
final class Blame {
  private final Trials trials;
  private final Trial plain;
  private final Map<String, String> causes = new TreeMap<>();

  Blame(Trials trials, Trial plain) {
    this.trials = trials;
    this.plain = plain;
  }

  /** Returns each test's cause, in words. */
  Map<String, String> find(Set<String> tests, List<Change> changes) throws IOException {
    Set<String> rest = new TreeSet<>(tests);
    if (!rest.isEmpty()) {
      Set<String> regardless = plain.differing(trials.withOnly(List.of()), rest);
      blame(
          regardless,
          "the engine's set-up (no web UI, loopback, opened modules), or options that the build gives it");
      rest.removeAll(regardless);
      narrow(rest, changes);
    }
    return causes;
  }

  /** The tests are known to differ when all these changes are made. */
  private void narrow(Set<String> tests, List<Change> changes) throws IOException {
    Set<String> rest = new TreeSet<>(tests);
    int middle = changes.size() / 2;
    if (middle > 0) {
      for (List<Change> half :
          List.of(changes.subList(0, middle), changes.subList(middle, changes.size()))) {
        if (!rest.isEmpty()) {
          Set<String> explained = plain.differing(trials.withOnly(half), rest);
          rest.removeAll(explained);
          narrow(explained, half);
        }
      }
    }
    String all = changes.stream().map(Change::describe).collect(joining(", "));
    blame(rest, middle == 0 ? all : "a combination of some of: " + all);
  }

  private void blame(Set<String> tests, String cause) {
    tests.forEach(test -> causes.put(test, cause));
  }
}
