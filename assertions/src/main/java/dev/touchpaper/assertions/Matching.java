package dev.touchpaper.assertions;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Pairs as many expected rows as possible with actual ones, among rows whose exact parts are equal.
 *
 * <p>Nearness is not transitive, so neither sorting nor taking the first fit is enough: this is a
 * maximum bipartite matching. A merge of the sorted sides finds nearly all of it in practice, and
 * augmenting paths find the rest. The edges, which may be quadratic in number, are never listed.
 */
final class Matching {
  private static final int NONE = -1;

  private final List<SplitRow> actual;
  private final List<SplitRow> expected;
  private final Tolerance tolerance;
  private final int[] partnerOfActual;
  private final int[] partnerOfExpected;

  Matching(List<SplitRow> actual, List<SplitRow> expected, Tolerance tolerance) {
    this.actual = actual.stream().sorted(Matching::order).toList();
    this.expected = expected.stream().sorted(Matching::order).toList();
    this.tolerance = tolerance;
    partnerOfActual = unpaired(actual.size());
    partnerOfExpected = unpaired(expected.size());

    int possible = Math.min(actual.size(), expected.size()) - merge();
    if (possible > 0) {
      PointIndex index = new PointIndex(this.actual, tolerance);
      int gained;
      do {
        gained = augment(index);
        possible -= gained;
      } while (gained > 0 && possible > 0);
    }
  }

  Stream<SplitRow> missing() {
    return leftOver(expected, partnerOfExpected);
  }

  Stream<SplitRow> unexpected() {
    return leftOver(actual, partnerOfActual);
  }

  private int merge() {
    int pairs = 0;
    int a = 0;
    int e = 0;
    while (a < actual.size() && e < expected.size()) {
      if (actual.get(a).isNear(expected.get(e), tolerance)) {
        partnerOfActual[a] = e;
        partnerOfExpected[e++] = a++;
        pairs++;
      } else if (order(actual.get(a), expected.get(e)) < 0) {
        a++;
      } else {
        e++;
      }
    }
    return pairs;
  }

  /**
   * Grows one alternating tree from each unpaired expected row, breadth first, and flips the path
   * of each tree that reaches an unpaired actual row. An actual row joins at most one tree.
   */
  private int augment(PointIndex index) {
    record Visit(int row, int root) {}
    Deque<Visit> queue = new ArrayDeque<>();
    for (int e = 0; e < expected.size(); e++) {
      if (partnerOfExpected[e] == NONE) {
        queue.add(new Visit(e, e));
      }
    }
    index.refill();
    int[] reachedFrom = new int[actual.size()];
    int gained = 0;
    while (!queue.isEmpty()) {
      Visit visit = queue.remove();
      boolean searching = partnerOfExpected[visit.root()] == NONE;
      int a = searching ? index.takeNear(expected.get(visit.row())) : NONE;
      if (a == NONE) {
        continue;
      }
      reachedFrom[a] = visit.row();
      if (partnerOfActual[a] == NONE) {
        flip(a, reachedFrom);
        gained++;
      } else {
        // One neighbour a turn, so that no tree takes all the rows that the others need.
        queue.add(visit);
        queue.add(new Visit(partnerOfActual[a], visit.root()));
      }
    }
    return gained;
  }

  private void flip(int end, int[] reachedFrom) {
    int a = end;
    while (a != NONE) {
      int e = reachedFrom[a];
      int released = partnerOfExpected[e];
      partnerOfExpected[e] = a;
      partnerOfActual[a] = e;
      a = released;
    }
  }

  private static int order(SplitRow left, SplitRow right) {
    int order = 0;
    for (int i = 0; order == 0 && i < left.inexact().size(); i++) {
      order = Tolerance.order(left.inexact().get(i), right.inexact().get(i));
    }
    return order;
  }

  private static int[] unpaired(int size) {
    int[] partners = new int[size];
    Arrays.fill(partners, NONE);
    return partners;
  }

  private static Stream<SplitRow> leftOver(List<SplitRow> rows, int[] partners) {
    return IntStream.range(0, rows.size()).filter(i -> partners[i] == NONE).mapToObj(rows::get);
  }
}
