package dev.touchpaper.daemon.fork;

import dev.touchpaper.core.status.Notices;
import dev.touchpaper.daemon.usage.Pass;
import dev.touchpaper.daemon.usage.SelectionNotes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.scalatest.Args;
import org.scalatest.Status;
import org.scalatest.SucceededStatus$;
import org.scalatest.Suite;
import org.scalatest.events.MotionToSuppress$;
import org.scalatest.events.TestCanceled;
import org.scalatest.events.TestStarting;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Vector$;

/** Skips or records each suite that ScalaTest's own runner runs, as under its Maven plugin. */
public final class ScalaTestSuites {
  private static boolean isDiscovered;

  private ScalaTestSuites() {}

  public static void open() {
    Fork.open("ScalaTest");
  }

  /** In place of {@link Suite#run}. */
  public static Status run(Suite suite, Option<String> onlyTest, Args args) throws IOException {
    // With a distributor suites run side by side, and nothing tells whose doing a read is.
    Fork fork = Fork.betweenTests().filter(own -> args.distributor().isEmpty()).orElse(null);
    if (fork == null || suite.getClass().getName().equals("org.scalatest.tools.DiscoverySuite")) {
      return suite.run(onlyTest, args);
    }
    endDiscovery(fork);
    String name = suite.getClass().getName();
    String filter = Pass.digestOf(args.configMap().toString());
    List<String> tests = selectedIn(suite, args);
    Set<String> ids = tests.stream().map(Pass::digestOf).collect(Collectors.toSet());
    // Otherwise more may run than the suite has named.
    boolean isKnown = !tests.isEmpty() && onlyTest.isEmpty() && suite.nestedSuites().isEmpty();
    if (isKnown) {
      Optional<String> reason =
          fork.passes.of(fork.idOf(name), fork.setup, filter, ids).reasonToRun();
      SelectionNotes notes = new SelectionNotes();
      notes.addClass(name, reason);
      notes.lines().forEach(Notices::print);
      if (reason.isEmpty()) {
        tests.forEach(test -> cancel(suite, test, args));
        return SucceededStatus$.MODULE$;
      }
    }
    fork.isRunning = true;
    fork.usage.start();
    boolean passed = false;
    try {
      Status status = suite.run(onlyTest, args);
      passed = passes(status) && !args.stopper().stopRequested();
      return status;
    } finally {
      Map<String, String> uses = fork.usage.finish(List.of(name));
      fork.record(name, passed, new Pass(fork.setup, filter, ids, isKnown ? uses : Map.of()));
      fork.isRunning = false;
    }
  }

  /** The runner has made every suite by now. */
  private static void endDiscovery(Fork fork) throws IOException {
    if (!isDiscovered) {
      isDiscovered = true;
      fork.usage.finishDiscovery(
          fork.usage.projectClassesLoaded().stream()
              .filter(Suite.class::isAssignableFrom)
              .map(Class::getName)
              .toList());
    }
  }

  private static boolean passes(Status status) {
    try {
      return status.succeeds();
    } catch (Exception aborted) { // The runner asks again, and reports it.
      return false;
    }
  }

  /** Without those that are ignored. */
  private static List<String> selectedIn(Suite suite, Args args) {
    List<String> selected = new ArrayList<>();
    scala.collection.Iterable<Tuple2<String, Object>> all =
        args.filter().apply(suite.testNames(), suite.tags(), suite.suiteId());
    for (scala.collection.Iterator<Tuple2<String, Object>> each = all.iterator();
        each.hasNext(); ) {
      Tuple2<String, Object> testAndIsIgnored = each.next();
      if (!(Boolean) testAndIsIgnored._2()) {
        selected.add(testAndIsIgnored._1());
      }
    }
    return selected;
  }

  /** It is the one way of ScalaTest's to skip a test that has a reason. */
  private static void cancel(Suite suite, String test, Args args) {
    Option<String> className = Option.apply(suite.getClass().getName());
    String thread = Thread.currentThread().getName();
    long now = System.currentTimeMillis();
    args.reporter()
        .apply(
            new TestStarting(
                args.tracker().nextOrdinal(),
                suite.suiteName(),
                suite.suiteId(),
                className,
                test,
                test,
                Option.apply(MotionToSuppress$.MODULE$),
                Option.empty(),
                Option.empty(),
                Option.empty(),
                thread,
                now));
    args.reporter()
        .apply(
            new TestCanceled(
                args.tracker().nextOrdinal(),
                SelectionNotes.SKIPPED,
                suite.suiteName(),
                suite.suiteId(),
                className,
                test,
                test,
                Vector$.MODULE$.empty(),
                Option.apply(new Skipped()),
                Option.apply(0L),
                Option.empty(),
                Option.empty(),
                Option.empty(),
                Option.empty(),
                thread,
                now));
  }

  /** ScalaTest's reporters take the reason from here. */
  private static final class Skipped extends Exception {
    private static final long serialVersionUID = 1;

    Skipped() {
      super(
          SelectionNotes.SKIPPED,
          null,
          /* enableSuppression= */ false,
          /* writableStackTrace= */ false);
    }
  }
}
