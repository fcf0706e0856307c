package dev.touchpaper.daemon.worker;

import java.beans.Introspector;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a run can change in the JVM itself, as it was before the run. */
final class JvmState {
  private static final Duration FOR_THREADS_TO_END = Duration.ofSeconds(2);
  private static final Set<String> SCHEDULERS =
      Set.of(
          "java.util.TimerThread",
          "java.util.concurrent.ScheduledThreadPoolExecutor$DelayedWorkQueue");
  private static final String SPARKS_LASTING_SCHEDULER = "unmanaged-memory-poller";

  private final Properties properties = System.getProperties();
  private final Map<Object, Object> values = new HashMap<>(properties);
  private final Locale locale = Locale.getDefault();
  private final Locale formats = Locale.getDefault(Locale.Category.FORMAT);
  private final InputStream in = System.in;
  private final PrintStream out = System.out;
  private final PrintStream err = System.err;
  private final Thread.@Nullable UncaughtExceptionHandler handler =
      Thread.getDefaultUncaughtExceptionHandler();
  private final Set<Thread> threads = Thread.getAllStackTraces().keySet();

  void restore() {
    System.setProperties(properties);
    properties.keySet().retainAll(values.keySet());
    properties.putAll(values);
    TimeZone.setDefault(null); // To ask for the zone would fix it before a run could set it.
    Locale.setDefault(locale);
    Locale.setDefault(Locale.Category.FORMAT, formats);
    System.setIn(in);
    System.setOut(out);
    System.setErr(err);
    Thread.setDefaultUncaughtExceptionHandler(handler);
    Introspector.flushCaches();
  }

  /** The name of a thread that would go on into the next run with this one's code, if any. */
  Optional<String> straggler(Set<String> projectClasses) throws InterruptedException {
    long deadline = System.nanoTime() + FOR_THREADS_TO_END.toNanos();
    for (Map.Entry<Thread, StackTraceElement[]> each : Thread.getAllStackTraces().entrySet()) {
      Thread thread = each.getKey();
      boolean inProject =
          Stream.of(each.getValue())
              .anyMatch(frame -> projectClasses.contains(frame.getClassName().replace('.', '/')));
      boolean isNew = !threads.contains(thread);
      if (inProject || (isNew && (!thread.isDaemon() || awaitsATask(thread, each.getValue())))) {
        TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
        if (thread.isAlive()) {
          return Optional.of(thread.getName());
        }
      }
    }
    return Optional.empty();
  }

  /** Whether it is a timer's, or a scheduler's, with a task to run later. */
  private static boolean awaitsATask(Thread thread, StackTraceElement[] stack) {
    return thread.getState() == Thread.State.TIMED_WAITING
        && !thread.getName().startsWith(SPARKS_LASTING_SCHEDULER)
        && Stream.of(stack).anyMatch(frame -> SCHEDULERS.contains(frame.getClassName()));
  }

  /** A library's pool keeps the class loader of whichever run first needed each thread. */
  static void pointThreadsAt(ProjectLoader project) {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      for (ClassLoader each = thread.getContextClassLoader();
          each != null;
          each = each.getParent()) {
        if (each instanceof ProjectLoader) {
          thread.setContextClassLoader(project);
        }
      }
    }
  }
}
