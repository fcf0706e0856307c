package dev.touchpaper.engine.frameworks;

import static dev.touchpaper.core.reflect.Members.get;
import static dev.touchpaper.engine.recording.EventLog.safely;

import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import java.util.Optional;
import java.util.Set;

/** JUnit 5 and 6, and any other engine on their platform. */
public final class JUnitPlatformHooks {
  private static final String LISTENER =
      "org.junit.platform.launcher.core.ExecutionListenerAdapter#";

  /** Unlike a display name, it has none of a parameterized test's arguments. */
  private static final String NAME = "getLegacyReportingName";

  private JUnitPlatformHooks() {}

  @Always
  @Before(LISTENER + "executionStarted")
  public static void started(@Arg(0) Object descriptor) {
    safely(() -> {
      if ((Boolean) get(descriptor, "isTest")) {
        RunningTests.started(
            JUnitPlatformHooks.class,
            descriptor,
            suiteOf(descriptor),
            get(descriptor, NAME).toString().replaceFirst("\\(\\)$", ""),
            ((Set<?>) get(descriptor, "getTags"))
                .stream().anyMatch(tag -> get(tag, "getName").equals(RunningTests.END_TO_END_TAG)));
      }
    });
  }

  @Always
  @Before(LISTENER + "executionFinished")
  public static void finished(@Arg(0) Object descriptor) {
    safely(() -> RunningTests.finished(descriptor));
  }

  /** The nearest class around it or, failing that, its engine. */
  private static String suiteOf(Object descriptor) {
    Object source = ((Optional<?>) get(descriptor, "getSource")).orElse(null);
    if (source != null && source.getClass().getName().endsWith(".ClassSource")) {
      return get(source, "getClassName").toString();
    }
    Object parent = ((Optional<?>) get(descriptor, "getParent")).orElse(null);
    return parent == null ? get(descriptor, NAME).toString() : suiteOf(parent);
  }
}
