package dev.touchpaper.daemon.fork;

import dev.touchpaper.daemon.usage.Pass;
import dev.touchpaper.daemon.usage.SelectionNotes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.launcher.LauncherDiscoveryListener;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.PostDiscoveryFilter;

/** Takes a class out of the plan if each of its tests has a pass that still holds. */
public final class SkipFilter implements LauncherDiscoveryListener, PostDiscoveryFilter {
  /** JUnit makes a filter and a listener of this class, which both serve one discovery. */
  private static final Map<TestDescriptor, Boolean> SKIPPED = new HashMap<>();

  @Override
  public void launcherDiscoveryStarted(LauncherDiscoveryRequest request) {
    // Only its text lists those that the build has passed.
    Fork.open(request.getConfigurationParameters().toString());
    SKIPPED.clear();
  }

  @Override
  public FilterResult apply(TestDescriptor test) {
    Fork fork = Fork.betweenTests().orElse(null);
    TestDescriptor top = test;
    while (top.getParent().filter(parent -> !parent.isRoot()).isPresent()) {
      top = top.getParent().orElseThrow();
    }
    boolean skipped =
        fork != null
            && !SkippedTests.has(top.getUniqueId())
            && SKIPPED.computeIfAbsent(top, first -> skip(first, fork));
    return skipped ? FilterResult.excluded(SelectionNotes.SKIPPED) : FilterResult.included(null);
  }

  static Optional<String> classOf(Optional<TestSource> source) {
    return source
        .filter(ClassSource.class::isInstance)
        .map(each -> ((ClassSource) each).getClassName());
  }

  private static boolean skip(TestDescriptor top, Fork fork) {
    String name = classOf(top.getSource()).orElse(null);
    List<? extends TestDescriptor> tests =
        top.getDescendants().stream()
            .filter(each -> each.isTest() || each.mayRegisterTests())
            .toList();
    if (name == null || tests.isEmpty()) {
      return false;
    }
    Set<String> ids = new HashSet<>();
    tests.forEach(test -> ids.add(Pass.digestOf(test.getUniqueId().toString())));
    Optional<String> reason = fork.passes.of(fork.idOf(name), fork.setup, "", ids).reasonToRun();
    fork.reasons.put(name, reason);
    return reason.isEmpty() && SkippedTests.add(top, tests);
  }
}
