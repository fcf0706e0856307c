package dev.touchpaper.engine.frameworks;

import static dev.touchpaper.core.reflect.Members.get;
import static dev.touchpaper.engine.recording.EventLog.safely;

import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;

/** JUnit 4, which has no tags. */
public final class JUnit4Hooks {
  private static final String NOTIFIER = "org.junit.runner.notification.RunNotifier#";

  private JUnit4Hooks() {}

  @Always
  @Before(NOTIFIER + "fireTestStarted")
  public static void started(@Arg(0) Object description) {
    safely(() ->
        RunningTests.started(
            JUnit4Hooks.class,
            description,
            String.valueOf(get(description, "getClassName")),
            String.valueOf(get(description, "getMethodName")),
            false));
  }

  @Always
  @Before(NOTIFIER + "fireTestFinished")
  public static void finished(@Arg(0) Object description) {
    safely(() -> RunningTests.finished(description));
  }
}
