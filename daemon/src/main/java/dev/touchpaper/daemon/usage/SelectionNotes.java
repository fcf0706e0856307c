package dev.touchpaper.daemon.usage;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Tells the user what was skipped, and why the rest was not. */
public final class SelectionNotes {
  /** What a skipped test's result says. */
  public static final String SKIPPED = "passed before, and nothing used has changed";

  private static final int MOST_NAMES = 12;

  private final Map<String, List<String>> byReason = new TreeMap<>();
  private final List<String> skipped = new ArrayList<>();

  public void add(String name, Optional<String> reasonToRun) {
    reasonToRun
        .map(reason -> byReason.computeIfAbsent(reason, first -> new ArrayList<>()))
        .orElse(skipped)
        .add(name);
  }

  public void addClass(String className, Optional<String> reasonToRun) {
    add(className.substring(className.lastIndexOf('.') + 1), reasonToRun);
  }

  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    byReason.forEach((reason, names) -> lines.add("Running " + some(names) + ": " + reason));
    if (!skipped.isEmpty()) {
      lines.add("Skipping " + some(skipped) + ": " + SKIPPED);
    }
    return lines;
  }

  private static String some(List<String> names) {
    return String.join(", ", names.subList(0, Math.min(MOST_NAMES, names.size())))
        + (names.size() > MOST_NAMES ? " and " + (names.size() - MOST_NAMES) + " more" : "");
  }
}
