package dev.touchpaper.daemon.fork;

import dev.touchpaper.daemon.usage.SelectionNotes;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.ExecutionRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;

/**
 * An engine that stands in for skipped classes, so that the build's own reports list their tests.
 * It finds nothing itself: {@link SkipFilter} adds to its root before the build's filters get
 * there.
 */
public final class SkippedTests implements TestEngine {
  private static final String ID = "touchpaper-skipped";

  private static volatile @Nullable TestDescriptor root;

  @Override
  public String getId() {
    return ID;
  }

  @Override
  public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
    TestDescriptor found = new EngineDescriptor(id, "Touchpaper");
    // A suite looks for its members with every engine, under its own id.
    if (id.getSegments().size() == 1) {
      root = found;
    }
    return found;
  }

  static boolean has(UniqueId test) {
    return test.getEngineId().equals(Optional.of(ID));
  }

  /** Returns false if the build has left this engine out, so that the tests would vanish. */
  static boolean add(TestDescriptor testClass, List<? extends TestDescriptor> tests) {
    TestDescriptor engine = root;
    if (engine != null) {
      TestDescriptor container = new StandIn(engine, testClass, TestDescriptor.Type.CONTAINER);
      engine.addChild(container);
      tests.forEach(
          test -> container.addChild(new StandIn(container, test, TestDescriptor.Type.TEST)));
    }
    return engine != null;
  }

  @Override
  public void execute(ExecutionRequest request) {
    report(request.getRootTestDescriptor(), request.getEngineExecutionListener());
  }

  private static void report(TestDescriptor skipped, EngineExecutionListener listener) {
    if (skipped.isTest()) {
      listener.executionSkipped(skipped, SelectionNotes.SKIPPED);
    } else {
      listener.executionStarted(skipped);
      skipped.getChildren().forEach(child -> report(child, listener));
      listener.executionFinished(skipped, TestExecutionResult.successful());
    }
  }

  private static final class StandIn extends AbstractTestDescriptor {
    private final Type type;
    private final Set<TestTag> tags;
    private final String reportingName;

    StandIn(TestDescriptor parent, TestDescriptor original, Type type) {
      super(
          parent.getUniqueId().append("for", original.getUniqueId().toString()),
          original.getDisplayName(),
          original.getSource().orElse(null));
      this.type = type;
      tags = original.getTags();
      reportingName = original.getLegacyReportingName();
    }

    @Override
    public Type getType() {
      return type;
    }

    @Override
    public Set<TestTag> getTags() {
      return tags;
    }

    @Override
    public String getLegacyReportingName() {
      return reportingName;
    }
  }
}
