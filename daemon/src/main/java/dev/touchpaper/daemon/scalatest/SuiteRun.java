package dev.touchpaper.daemon.scalatest;

import dev.touchpaper.core.reflect.Members;
import java.util.List;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.scalatest.Args;
import org.scalatest.Args$;
import org.scalatest.DynaTags;
import org.scalatest.Filter;
import org.scalatest.Filter$;
import org.scalatest.Reporter;
import org.scalatest.Tracker;
import org.scalatest.events.Event;
import org.scalatest.events.Ordinal;
import org.scalatest.events.SuiteAborted;
import org.scalatest.events.TestCanceled;
import org.scalatest.events.TestFailed;
import org.scalatest.events.TestIgnored;
import org.scalatest.events.TestPending;
import org.scalatest.events.TestStarting;
import org.scalatest.events.TestSucceeded;
import scala.Option;
import scala.collection.immutable.Map;
import scala.collection.immutable.Map$;
import scala.collection.immutable.Set;

/** Runs one suite, and turns ScalaTest's events into JUnit's. */
final class SuiteRun implements Reporter {
  private static final String IGNORED = "org.scalatest.Ignore";
  private static final String LEFT_OUT = "dev.touchpaper.LeftOut";

  private final SuiteDescriptor descriptor;
  private final EngineExecutionListener listener;
  private TestExecutionResult result = TestExecutionResult.successful();

  SuiteRun(SuiteDescriptor descriptor, EngineExecutionListener listener) {
    this.descriptor = descriptor;
    this.listener = listener;
  }

  void run() {
    listener.executionStarted(descriptor);
    try {
      descriptor.suite.run(Option.empty(), arguments()).waitUntilCompleted();
    } catch (OutOfMemoryError e) {
      throw e;
    } catch (Throwable e) { // ScalaTest calls any of these an aborted suite.
      abort(e);
    }
    synchronized (this) {
      listener.executionFinished(descriptor, result);
    }
  }

  private Args arguments() {
    Args$ defaults = Args$.MODULE$;
    return new Args(
        this,
        defaults.apply$default$2(),
        filter(),
        defaults.apply$default$4(),
        defaults.apply$default$5(),
        new Tracker(new Ordinal(0)),
        defaults.apply$default$7(),
        false,
        Option.empty(),
        Option.empty());
  }

  /**
   * Tags the tests that JUnit's filters have taken out, so that the suite still runs as a whole.
   */
  @SuppressWarnings("unchecked")
  private Filter filter() {
    Object leftOut = Map$.MODULE$.empty();
    for (String test : descriptor.declared) {
      if (descriptor.findByUniqueId(descriptor.idOf(test)).isEmpty()) {
        leftOut = Members.get(leftOut, "updated", test, new Set.Set1<>(LEFT_OUT));
      }
    }
    DynaTags tags =
        new DynaTags(
            Map$.MODULE$.empty(),
            new Map.Map1<>(descriptor.suite.suiteId(), (Map<String, Set<String>>) leftOut));
    return Filter$.MODULE$.apply(Option.empty(), new Set.Set2<>(IGNORED, LEFT_OUT), false, tags);
  }

  @Override
  public synchronized void apply(Event event) {
    if (event instanceof TestStarting) {
      listener.executionStarted(testOf(event));
    } else if (event instanceof TestSucceeded) {
      listener.executionFinished(testOf(event), TestExecutionResult.successful());
    } else if (event instanceof TestFailed failed) {
      listener.executionFinished(
          testOf(event), TestExecutionResult.failed(cause(failed.throwable(), failed.message())));
    } else if (event instanceof TestCanceled canceled) {
      listener.executionFinished(
          testOf(event),
          TestExecutionResult.aborted(cause(canceled.throwable(), canceled.message())));
    } else if (event instanceof TestPending) {
      listener.executionFinished(
          testOf(event), TestExecutionResult.aborted(new Exception("pending")));
    } else if (event instanceof TestIgnored) {
      listener.executionSkipped(testOf(event), "ignored");
    } else if (event instanceof SuiteAborted nested) {
      abort(cause(nested.throwable(), nested.message()));
    }
  }

  private synchronized void abort(Throwable cause) {
    result = TestExecutionResult.failed(cause);
  }

  private static Throwable cause(Option<Throwable> thrown, String message) {
    return thrown.isDefined() ? thrown.get() : new AssertionError(message);
  }

  /** The events of a test have these members, and no type in common that does. */
  private TestDescriptor testOf(Event event) {
    boolean isOwn = Members.get(event, "suiteId").equals(descriptor.suite.suiteId());
    String name =
        (isOwn ? "" : Members.get(event, "suiteId") + ": ") + Members.get(event, "testName");
    UniqueId id = descriptor.idOf(name);
    if (descriptor.findByUniqueId(id).isEmpty()) {
      descriptor.addTest(name, List.of());
      listener.dynamicTestRegistered(descriptor.findByUniqueId(id).orElseThrow());
    }
    return descriptor.findByUniqueId(id).orElseThrow();
  }
}
