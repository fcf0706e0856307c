package dev.touchpaper.assertions;

import dev.touchpaper.assertions.Values.Labelled;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row in two parts: what has to be equal, and the values that a tolerance covers. Rows with equal
 * {@code exact} parts have {@code inexact} ones of the same length and types.
 *
 * @param cells the whole row, as {@link Values}
 */
record SplitRow(List<@Nullable Object> cells, List<@Nullable Object> exact, List<Object> inexact) {
  private enum Placeholder {
    INEXACT
  }

  static SplitRow of(List<@Nullable Object> cells, List<Integer> keys, Tolerance tolerance) {
    if (tolerance.equals(Tolerance.NONE)) {
      return new SplitRow(cells, cells, List.of());
    }
    SplitRow row = new SplitRow(cells, new ArrayList<>(), new ArrayList<>());
    for (int column = 0; column < cells.size(); column++) {
      row.add(cells.get(column), keys.contains(column) ? Tolerance.NONE : tolerance);
    }
    return row;
  }

  private void add(@Nullable Object value, Tolerance tolerance) {
    if (value instanceof List<?> elements) {
      exact.add(elements.size());
      elements.forEach(element -> add(element, tolerance));
    } else if (value instanceof Labelled labelled) {
      exact.add(labelled.labels());
      labelled.values().forEach(member -> add(member, tolerance));
    } else if (value != null && tolerance.covers(value)) {
      exact.add(Placeholder.INEXACT);
      inexact.add(value);
    } else {
      exact.add(value);
    }
  }

  boolean matches(SplitRow other, Tolerance tolerance) {
    return exact.equals(other.exact) && isNear(other, tolerance);
  }

  /** Compares with a row whose exact part is known to be equal. */
  boolean isNear(SplitRow other, Tolerance tolerance) {
    for (int i = 0; i < inexact.size(); i++) {
      if (!tolerance.accepts(inexact.get(i), other.inexact.get(i))) {
        return false;
      }
    }
    return true;
  }
}
