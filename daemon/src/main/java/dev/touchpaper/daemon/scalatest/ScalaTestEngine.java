package dev.touchpaper.daemon.scalatest;

import java.lang.reflect.Modifier;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.platform.commons.JUnitException;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.ExecutionRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.ClassSelector;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;
import org.scalatest.DoNotDiscover;
import org.scalatest.Suite;
import org.scalatest.WrapWith;

/** Finds suites as ScalaTest's own runner does. */
public final class ScalaTestEngine implements TestEngine {
  private ScalaTestEngine() {}

  public static TestEngine create() {
    return new ScalaTestEngine();
  }

  @Override
  public String getId() {
    return "touchpaper-scalatest";
  }

  @Override
  public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
    TestDescriptor root = new EngineDescriptor(id, "ScalaTest");
    for (ClassSelector selector : request.getSelectorsByType(ClassSelector.class)) {
      Class<?> type = selector.getJavaClass();
      try {
        create(type).ifPresent(suite -> root.addChild(new SuiteDescriptor(id, type, suite)));
      } catch (ReflectiveOperationException e) {
        throw new JUnitException(
            "Cannot create " + type.getName(), e.getCause() == null ? e : e.getCause());
      }
    }
    return root;
  }

  private static Optional<Suite> create(Class<?> type) throws ReflectiveOperationException {
    if (type.isAnnotationPresent(DoNotDiscover.class)) {
      return Optional.empty();
    }
    WrapWith wrapper = type.getAnnotation(WrapWith.class);
    if (wrapper != null) {
      return Optional.of(wrapper.value().getConstructor(Class.class).newInstance(type));
    }
    boolean isSuite =
        Suite.class.isAssignableFrom(type)
            && Modifier.isPublic(type.getModifiers())
            && Stream.of(type.getConstructors()).anyMatch(each -> each.getParameterCount() == 0);
    return isSuite ? Optional.of((Suite) type.getConstructor().newInstance()) : Optional.empty();
  }

  @Override
  public void execute(ExecutionRequest request) {
    EngineExecutionListener listener = request.getEngineExecutionListener();
    TestDescriptor root = request.getRootTestDescriptor();
    listener.executionStarted(root);
    for (TestDescriptor suite : root.getChildren()) {
      new SuiteRun((SuiteDescriptor) suite, listener).run();
    }
    listener.executionFinished(root, TestExecutionResult.successful());
  }
}
