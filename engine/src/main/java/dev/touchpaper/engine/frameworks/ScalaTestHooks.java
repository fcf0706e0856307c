package dev.touchpaper.engine.frameworks;

import static dev.touchpaper.core.reflect.Members.get;
import static dev.touchpaper.engine.recording.EventLog.safely;

import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Before;
import java.util.List;

/** ScalaTest 3, in every style and under any runner. */
public final class ScalaTestHooks {
  private static final String REPORT = "org.scalatest.Suite$#reportTest";

  private ScalaTestHooks() {}

  @Always
  @Before(REPORT + "Starting")
  public static void started(@Arg(0) Object suite, @Arg(3) String name) {
    safely(() ->
        RunningTests.started(
            ScalaTestHooks.class,
            key(suite, name),
            suite.getClass().getName(),
            name,
            isEndToEnd(suite, name)));
  }

  @Always
  @Before({REPORT + "Succeeded", REPORT + "Failed", REPORT + "Pending", REPORT + "Canceled"})
  public static void ended(@Arg(0) Object suite, @Arg(3) String name) {
    RunningTests.finished(key(suite, name));
  }

  @Always
  @Before("org.scalatest.Suite$#handleFailedTest")
  public static void failed(@Arg(0) Object suite, @Arg(2) String name) {
    ended(suite, name);
  }

  private static Object key(Object suite, String name) {
    return List.of(System.identityHashCode(suite), name);
  }

  private static boolean isEndToEnd(Object suite, String name) {
    Object tags = get(suite, "tags");
    return (Boolean) get(tags, "contains", name)
        && (Boolean) get(get(tags, "apply", name), "contains", RunningTests.END_TO_END_TAG);
  }
}
