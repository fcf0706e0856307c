package dev.touchpaper.engine.serial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.core.jvm.JdkInternals;
import dev.touchpaper.engine.support.ThreadStacks;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Trying the compact form, and then Java serialization if that gives up, must come to the same as
 * Java serialization alone: the same copy or failure, and the same calls of every hook.
 */
class CopyPropertiesTest {
  private static final ClassLoader LOADER = CopyPropertiesTest.class.getClassLoader();

  @BeforeAll
  static void openModules() {
    JdkInternals.openModulesForSpark();
  }

  private record Outcome(Object copyOrFailure, List<String> calls, boolean compact) {}

  private static Outcome copy(Object graph, int limit) {
    RandomGraphs.CALLS.clear();
    ByteBuffer compact = limit == 0 ? null : CompactForm.write(graph, LOADER, limit);
    Object copy;
    try {
      copy = compact == null ? copyByJava(graph) : CompactForm.read(compact);
    } catch (Throwable e) {
      copy = e.toString();
    }
    return new Outcome(copy, new ArrayList<>(RandomGraphs.CALLS), compact != null);
  }

  private static Object copyByJava(Object graph) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(graph);
    }
    return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }

  private static Outcome assertCopiesAsJavaDoes(Object graph, int limit, String label) {
    Outcome expected = copy(graph, 0);
    Outcome actual = copy(graph, limit);
    assertThat(actual.calls).as(label).isEqualTo(expected.calls);
    assertThat(GraphComparison.difference(expected.copyOrFailure, actual.copyOrFailure))
        .as(label)
        .isEmpty();
    return actual;
  }

  @Test
  void graphsWithEveryHook() {
    Set<String> hooksCalled = new TreeSet<>();
    int compact = 0;
    for (int seed = 0; seed < 1500; seed++) {
      Object graph = new RandomGraphs(seed, seed % 2 == 0).next(5);
      Outcome outcome = assertCopiesAsJavaDoes(graph, CompactForm.LARGEST, "seed " + seed);
      hooksCalled.addAll(outcome.calls);
      compact += outcome.compact ? 1 : 0;
    }
    assertThat(compact).isBetween(750, 1400);
    assertThat(hooksCalled)
        .contains("constructor", "canonical constructor", "entrySet", "validateObject")
        .contains("writeObject", "writeReplace", "writeExternal")
        .contains("readObject", "readResolve", "readExternal");
  }

  @Test
  void onBothSidesOfTheLimitOnBytes() {
    for (int seed = 0; seed < 200; seed++) {
      Object graph = new Object[] {new RandomGraphs(seed, false).next(4), new byte[seed * 400]};
      ByteBuffer whole = CompactForm.write(graph, LOADER, CompactForm.LARGEST);
      if (whole != null) {
        int size = whole.remaining();
        assertThat(assertCopiesAsJavaDoes(graph, size, "seed " + seed).compact).isTrue();
        assertThat(assertCopiesAsJavaDoes(graph, size - 1, "seed " + seed).compact).isFalse();
      }
    }
  }

  @Test
  void onBothSidesOfTheLimitOnDepth() throws Exception {
    Runnable copies =
        () -> {
          Object graph = new RandomGraphs.Resolves(null);
          for (int depth = 2; depth <= GraphWriter.MAX_DEPTH + 2; depth++) {
            graph = new Object[] {graph};
            if (depth > GraphWriter.MAX_DEPTH - 2) {
              Outcome outcome = assertCopiesAsJavaDoes(graph, 1 << 20, "depth " + depth);
              assertThat(outcome.compact).isEqualTo(depth <= GraphWriter.MAX_DEPTH);
            }
          }
        };
    FutureTask<?> task = new FutureTask<>(copies, null);
    new Thread(null, task, "deep", 16 * ThreadStacks.BYTES).start();
    task.get();
  }

  @Test
  void theComparisonSeesBitsSharingAndTransientFields() {
    int[] shared = {1};
    RandomGraphs.Fields changed = new RandomGraphs.Fields(1);
    changed.dropped = null;

    assertThat(GraphComparison.difference(new double[] {0.0}, new double[] {-0.0})).isPresent();
    assertThat(
            GraphComparison.difference(
                List.of(shared, shared), List.of(shared.clone(), shared.clone())))
        .isPresent();
    assertThat(GraphComparison.difference(new RandomGraphs.Fields(1), changed)).isPresent();
  }
}
