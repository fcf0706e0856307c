package dev.touchpaper.daemon.worker;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.daemon.protocol.Message;
import dev.touchpaper.daemon.protocol.Outcome;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Turns JUnit's events for one test plan into messages, with the names that Surefire gives. */
final class Results implements TestExecutionListener {
  private final Message.Run request;
  private final Consumer<Message> events;
  private final Output out;
  private final Output err;
  private final LoaderTrouble loaderTrouble;
  private final Map<String, Long> startTimes = new ConcurrentHashMap<>();

  private @Nullable TestPlan plan;

  Results(
      Message.Run request,
      Consumer<Message> events,
      Output out,
      Output err,
      LoaderTrouble loaderTrouble) {
    this.request = request;
    this.events = events;
    this.out = out;
    this.err = err;
    this.loaderTrouble = loaderTrouble;
  }

  @Override
  public void testPlanExecutionStarted(TestPlan started) {
    plan = started;
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    startTimes.put(test.getUniqueId(), System.nanoTime());
    if (test.getParentId().isPresent() && test.isContainer() && sourceOf(test) == null) {
      request.classOf(test.getUniqueId()).map(Message.Entered::new).ifPresent(events);
    }
    if (test.isTest() || sourceOf(test) != null) {
      events.accept(new Message.Started(test.getUniqueId(), test.isTest() ? nameOf(test) : ""));
    }
  }

  @Override
  public void executionSkipped(TestIdentifier skipped, String reason) {
    Set<TestIdentifier> inside = requireNonNull(plan).getChildren(skipped);
    inside.forEach(test -> executionSkipped(test, reason));
    if (inside.isEmpty()) {
      report(skipped, Outcome.SKIPPED, reason, null);
    }
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    Throwable thrown = result.getThrowable().orElse(null);
    Outcome outcome =
        switch (result.getStatus()) {
          case SUCCESSFUL -> Outcome.PASSED;
          case ABORTED -> Outcome.SKIPPED;
          case FAILED -> isOfAnAssertion(thrown) ? Outcome.FAILURE : Outcome.ERROR;
        };
    // JUnit 4 describes a suite with no tests as a test, which Surefire does not count.
    boolean isEmptySuite = request.classNames().contains(test.getLegacyReportingName());
    if ((test.isTest() && !isEmptySuite) || outcome.failed()) {
      String message = thrown == null ? null : thrown.getMessage();
      report(test, outcome, message, thrown);
    }
  }

  private static boolean isOfAnAssertion(@Nullable Throwable thrown) {
    return thrown instanceof AssertionError
        || (thrown != null && thrown.getClass().getName().startsWith("org.scalatest.exceptions."));
  }

  void couldNotRun(Throwable cause) {
    // Each class fails, since one that has no result would be taken to have passed.
    for (String className : request.classNames()) {
      events.accept(new Message.Entered(className));
      report(className, null, Outcome.ERROR, cause.getMessage(), cause);
    }
  }

  private void report(
      TestIdentifier test, Outcome outcome, @Nullable String message, @Nullable Throwable thrown) {
    String className = request.classOf(test.getUniqueId()).orElse(request.classNames().get(0));
    report(className, test, outcome, message, thrown);
  }

  private void report(
      String className,
      @Nullable TestIdentifier test,
      Outcome outcome,
      @Nullable String message,
      @Nullable Throwable thrown) {
    String id = test == null ? className : test.getUniqueId();
    long now = System.nanoTime();
    String trace = thrown == null || !outcome.failed() ? "" : Threads.traceOf(thrown);
    events.accept(
        new Message.Result(
            id,
            test == null ? className : classOf(test, className),
            nameOf(test, outcome),
            outcome,
            TimeUnit.NANOSECONDS.toMillis(now - startTimes.getOrDefault(id, now)),
            Objects.toString(message, ""),
            thrown == null ? "" : thrown.getClass().getName(),
            trace,
            out.take(),
            err.take(),
            loaderTrouble.explains(trace)));
  }

  /** It may be nested in the class that was asked for. */
  private static String classOf(TestIdentifier test, String asked) {
    if (test.isContainer() && test.getSource().orElse(null) instanceof ClassSource type) {
      return type.getClassName();
    }
    MethodSource method = sourceOf(test);
    return method == null ? asked : method.getClassName();
  }

  private static @Nullable MethodSource sourceOf(TestIdentifier test) {
    return test.getSource().orElse(null) instanceof MethodSource method ? method : null;
  }

  /**
   * @param test null for a class that JUnit could not run at all
   */
  private String nameOf(@Nullable TestIdentifier test, Outcome outcome) {
    if (test == null) {
      return Message.Result.BEFORE_TESTS;
    } else if (test.isTest() || sourceOf(test) != null) {
      return nameOf(test);
    } else if (!outcome.failed()) {
      return "";
    }
    boolean testStarted =
        requireNonNull(plan).getDescendants(test).stream()
            .anyMatch(inside -> inside.isTest() && startTimes.containsKey(inside.getUniqueId()));
    return testStarted ? Message.Result.AFTER_TESTS : Message.Result.BEFORE_TESTS;
  }

  private static String nameOf(TestIdentifier test) {
    return test.getLegacyReportingName().replaceFirst("\\(\\)$", "");
  }
}
