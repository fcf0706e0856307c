package dev.touchpaper.daemon.fork;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.core.status.Notices;
import dev.touchpaper.daemon.usage.Pass;
import dev.touchpaper.daemon.usage.SelectionNotes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Records each class that runs: that it failed, or which tests passed and what they used. */
public final class PassRecorder implements TestExecutionListener {
  /** What JUnit says of the tests that a build's fail-fast setting keeps from running. */
  private static final String CANCELLED = "Execution cancelled";

  private @Nullable Fork fork;
  private final Map<TestIdentifier, String> classes = new LinkedHashMap<>();
  private final Map<String, Set<String>> tests = new HashMap<>();
  private final Map<String, Map<String, String>> uses = new HashMap<>();
  private final Set<String> failed = new HashSet<>();

  /** Those that have started since the recorder last finished. */
  private final List<String> open = new ArrayList<>();

  private @Nullable Thread planThread;

  /** Once classes run side by side, nothing tells whose doing a read is. */
  private boolean parallel;

  @Override
  public synchronized void testPlanExecutionStarted(TestPlan plan) {
    Fork own = Fork.betweenTests().orElse(null);
    if (own == null) {
      return;
    }
    planThread = Thread.currentThread();
    SelectionNotes notes = new SelectionNotes();
    for (TestIdentifier engine : plan.getRoots()) {
      for (TestIdentifier top : plan.getChildren(engine)) {
        SkipFilter.classOf(top.getSource())
            .filter(own.reasons::containsKey)
            .ifPresent(name -> {
              notes.addClass(name, requireNonNull(own.reasons.get(name)));
              if (!SkippedTests.has(top.getUniqueIdObject())) {
                classes.put(top, name);
                Set<String> ids = tests.computeIfAbsent(name, first -> new HashSet<>());
                plan.getDescendants(top)
                    .forEach(test -> ids.add(Pass.digestOf(test.getUniqueId())));
              }
            });
      }
    }
    notes.lines().forEach(Notices::print);
    try {
      own.usage.finishDiscovery(own.reasons.keySet());
      own.usage.start();
      fork = own;
      own.isRunning = true;
    } catch (IOException e) {
      Notices.print("no pass is recorded: " + e);
    }
  }

  @Override
  public synchronized void executionStarted(TestIdentifier test) {
    String name = classes.get(test);
    if (name != null) {
      parallel |= !open.isEmpty() || !Thread.currentThread().equals(planThread);
      open.add(name);
    }
  }

  @Override
  public synchronized void executionSkipped(TestIdentifier test, String reason) {
    if (CANCELLED.equals(reason)) {
      fail(test);
    }
  }

  @Override
  public synchronized void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (result.getStatus() == TestExecutionResult.Status.FAILED) {
      fail(test);
    }
    if (classes.containsKey(test) && !parallel) {
      finishOpenClasses();
    }
  }

  /** The class that has it or, for an engine, all of its classes. */
  private void fail(TestIdentifier test) {
    UniqueId id = test.getUniqueIdObject();
    classes.forEach((top, name) -> {
      if (id.hasPrefix(top.getUniqueIdObject()) || top.getUniqueIdObject().hasPrefix(id)) {
        failed.add(name);
      }
    });
  }

  private void finishOpenClasses() {
    if (fork != null && !open.isEmpty()) {
      Map<String, String> used = fork.usage.finish(open);
      open.forEach(name -> uses.merge(name, used, Pass::merge));
      open.clear();
      fork.usage.start();
    }
  }

  @Override
  public synchronized void testPlanExecutionFinished(TestPlan plan) {
    finishOpenClasses();
    Fork own = fork;
    if (own == null) {
      return;
    }
    tests.forEach((name, ids) ->
        own.record(
            name,
            !failed.contains(name),
            new Pass(own.setup, "", ids, uses.getOrDefault(name, Map.of()))));
    List.of(classes, tests, uses).forEach(Map::clear);
    failed.clear();
    own.isRunning = false;
    fork = null;
  }
}
