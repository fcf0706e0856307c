package dev.touchpaper.assertions;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** A k-d tree over the inexact parts of rows, from which each row can be taken once. */
final class PointIndex {
  private static final int SAMPLES = 8;

  private final List<SplitRow> rows;
  private final Tolerance tolerance;
  private final int dimensions;

  // The tree is implicit: a range of slots is a subtree, and its middle slot the subtree's root.
  private final Integer[] rowAt;
  private final Object[][] lowest;
  private final Object[][] highest;
  private final int[] takenBelow;
  private final BitSet taken = new BitSet();

  PointIndex(List<SplitRow> rows, Tolerance tolerance) {
    this.rows = rows;
    this.tolerance = tolerance;
    dimensions = rows.get(0).inexact().size();
    rowAt = IntStream.range(0, rows.size()).boxed().toArray(Integer[]::new);
    lowest = new Object[rows.size()][];
    highest = new Object[rows.size()][];
    takenBelow = new int[rows.size()];
    build(0, rows.size(), 0);
  }

  /** Puts every row back. */
  void refill() {
    taken.clear();
    Arrays.fill(takenBelow, 0);
  }

  /** Removes a row that is near {@code wanted} and returns its position, or -1 if none is left. */
  int takeNear(SplitRow wanted) {
    return take(wanted, 0, rows.size());
  }

  private int take(SplitRow wanted, int from, int to) {
    int root = (from + to) >>> 1;
    if (from == to || takenBelow[root] == to - from || !mayHold(root, wanted)) {
      return -1;
    }
    int found;
    if (!taken.get(root) && rows.get(rowAt[root]).isNear(wanted, tolerance)) {
      taken.set(root);
      found = rowAt[root];
    } else {
      found = take(wanted, from, root);
      found = found >= 0 ? found : take(wanted, root + 1, to);
    }
    takenBelow[root] += found >= 0 ? 1 : 0;
    return found;
  }

  private boolean mayHold(int root, SplitRow wanted) {
    for (int axis = 0; axis < dimensions; axis++) {
      Object value = wanted.inexact().get(axis);
      Object nearest = min(max(value, lowest[root][axis]), highest[root][axis]);
      if (!tolerance.allows(value, nearest)) {
        return false;
      }
    }
    return true;
  }

  private void build(int from, int to, int depth) {
    if (from == to) {
      return;
    }
    int axis = widestAxis(from, to, depth);
    Arrays.sort(rowAt, from, to, (a, b) -> Tolerance.order(value(a, axis), value(b, axis)));
    int root = (from + to) >>> 1;
    lowest[root] = rows.get(rowAt[root]).inexact().toArray();
    highest[root] = lowest[root].clone();
    buildChild(root, from, root, depth);
    buildChild(root, root + 1, to, depth);
  }

  private void buildChild(int parent, int from, int to, int depth) {
    build(from, to, depth + 1);
    int child = (from + to) >>> 1;
    for (int axis = 0; from < to && axis < dimensions; axis++) {
      lowest[parent][axis] = min(lowest[parent][axis], lowest[child][axis]);
      highest[parent][axis] = max(highest[parent][axis], highest[child][axis]);
    }
  }

  /** The axis that tells most sampled rows apart. A split on a constant one would prune nothing. */
  private int widestAxis(int from, int to, int depth) {
    int half = (to - from) / 2;
    int best = depth % dimensions;
    int bestScore = 0;
    for (int turn = 0; turn < dimensions; turn++) {
      int axis = (depth + turn) % dimensions;
      int score = 0;
      for (int i = from; i < from + half; i += Math.max(1, half / SAMPLES)) {
        score += tolerance.allows(value(rowAt[i], axis), value(rowAt[i + half], axis)) ? 0 : 1;
      }
      if (score > bestScore) {
        best = axis;
        bestScore = score;
      }
    }
    return best;
  }

  private Object value(int row, int axis) {
    return rows.get(row).inexact().get(axis);
  }

  private static Object min(Object a, Object b) {
    return Tolerance.order(a, b) <= 0 ? a : b;
  }

  private static Object max(Object a, Object b) {
    return Tolerance.order(a, b) >= 0 ? a : b;
  }
}
