package dev.touchpaper.assertions;

import dev.touchpaper.assertions.Values.Labelled;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One value that differs between two rows, and the path that leads to it. */
record CellChange(String path, @Nullable Object expected, @Nullable Object actual) {
  private static final int VALUE_WIDTH = 32;
  private static final int CONTEXT = 10;

  /** Adds the innermost differences between two {@link Values} to {@code changes}. */
  static void find(
      String path,
      @Nullable Object actual,
      @Nullable Object expected,
      Tolerance tolerance,
      List<CellChange> changes) {
    if (actual instanceof List<?> found
        && expected instanceof List<?> wanted
        && found.size() == wanted.size()) {
      for (int i = 0; i < found.size(); i++) {
        find(path + "[" + i + "]", found.get(i), wanted.get(i), tolerance, changes);
      }
    } else if (actual instanceof Labelled found
        && expected instanceof Labelled wanted
        && found.labels().equals(wanted.labels())) {
      for (int i = 0; i < found.labels().size(); i++) {
        String label = found.labels().get(i);
        String step = found.isMap() ? "[" + label + "]" : "." + label;
        find(path + step, found.values().get(i), wanted.values().get(i), tolerance, changes);
      }
    } else if (!alike(actual, expected, tolerance)) {
      changes.add(new CellChange(path, expected, actual));
    }
  }

  private static boolean alike(@Nullable Object a, @Nullable Object b, Tolerance tolerance) {
    if (a == null || b == null || !tolerance.covers(a) || !tolerance.covers(b)) {
      return Objects.equals(a, b);
    }
    return tolerance.accepts(a, b);
  }

  /** How far apart the values are, from 0 up to the 1 of those that have no measure. */
  double distance() {
    double gap = Double.NaN;
    if (expected instanceof Number wanted && actual instanceof Number found) {
      gap = Math.abs(wanted.doubleValue() - found.doubleValue());
    } else if (expected instanceof Temporal wanted && wanted.getClass().isInstance(actual)) {
      ChronoUnit unit = wanted instanceof LocalDate ? ChronoUnit.DAYS : ChronoUnit.SECONDS;
      gap = Math.abs((double) unit.between(wanted, (Temporal) actual));
    }
    return Double.isFinite(gap) ? gap / (1 + gap) : 1;
  }

  /** Shows long values around the place where they part. */
  String describe() {
    String wanted = Text.of(expected);
    String found = Text.of(actual);
    int shared = Arrays.mismatch(wanted.toCharArray(), found.toCharArray());
    boolean fits = Math.max(wanted.length(), found.length()) <= VALUE_WIDTH;
    int start = fits || shared < 2 * CONTEXT ? 0 : shared - CONTEXT;
    return Text.mismatch(path, excerpt(wanted, start), excerpt(found, start));
  }

  private static String excerpt(String value, int start) {
    return Text.shorten((start > 0 ? "..." : "") + value.substring(start), VALUE_WIDTH);
  }
}
