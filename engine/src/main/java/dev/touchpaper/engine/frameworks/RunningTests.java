package dev.touchpaper.engine.frameworks;

import dev.touchpaper.core.settings.Profile;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.engine.recording.Event;
import java.util.HashMap;
import java.util.Map;

/** Pairs each test's start with its end. Public, as the hooks may be in another class loader. */
public final class RunningTests {
  public static final String END_TO_END_TAG = "e2e";

  private record Running(
      Class<?> framework, long thread, long start, String suite, String name, boolean endToEnd) {}

  private static final Map<Object, Running> RUNNING = new HashMap<>();

  private RunningTests() {}

  /** One framework can run another's tests, and then both announce them. The first is heard. */
  public static synchronized void started(
      Class<?> framework, Object key, String suite, String name, boolean endToEnd) {
    long thread = Thread.currentThread().getId();
    for (Running other : RUNNING.values()) {
      if (other.thread() == thread && other.framework() != framework) {
        return;
      }
    }
    RUNNING.put(key, new Running(framework, thread, Event.now(), suite, name, endToEnd));
  }

  public static synchronized void finished(Object key) {
    Running test = RUNNING.remove(key);
    if (test != null) {
      boolean endToEnd =
          test.endToEnd() || Settings.ofThisJvm().profile().orElse(null) == Profile.E2E;
      Event.since(test.start(), "test")
          .with("suite", test.suite())
          .with("name", test.name())
          .with("tier", endToEnd ? "e2e" : "unit")
          .write();
    }
  }
}
