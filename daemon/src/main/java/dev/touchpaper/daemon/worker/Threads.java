package dev.touchpaper.daemon.worker;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A worker's own threads, and its ends. */
final class Threads {
  private static final Duration FOR_SHUTDOWN_HOOKS = Duration.ofSeconds(30);

  private Threads() {}

  static void daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
  }

  /** Lets shutdown hooks, such as JaCoCo's, have their turn, but not for ever. */
  static void exit() {
    CompletableFuture.delayedExecutor(FOR_SHUTDOWN_HOOKS.toSeconds(), TimeUnit.SECONDS)
        .execute(Threads::halt);
    System.exit(0);
  }

  /** Ends the JVM at once, with any process that its tests started. */
  static void halt() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(1);
  }

  static String dump() {
    StringBuilder text = new StringBuilder();
    ThreadInfo[] threads = ManagementFactory.getThreadMXBean().dumpAllThreads(false, false);
    // The tests' own thread first.
    Arrays.sort(threads, Comparator.comparing(each -> !each.getThreadName().contains("main")));
    for (ThreadInfo thread : threads) {
      text.append('"').append(thread.getThreadName()).append("\" ").append(thread.getThreadState());
      if (thread.getLockOwnerName() != null) {
        text.append(" on a lock held by \"").append(thread.getLockOwnerName()).append('"');
      }
      text.append('\n').append(frames(thread.getStackTrace())).append('\n');
    }
    return text.toString();
  }

  /** The stack of the thread that is exiting the JVM, if one is. */
  static Optional<String> exitCall() {
    return Thread.getAllStackTraces().values().stream()
        .map(Threads::frames)
        .filter(stack -> stack.contains("java.lang.Runtime.exit("))
        .map(stack -> stack.substring(stack.lastIndexOf('\t', stack.indexOf("Runtime.exit("))))
        .findFirst();
  }

  static String traceOf(Throwable thrown) {
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }

  private static String frames(StackTraceElement[] stack) {
    return Stream.of(stack).map(frame -> "\tat " + frame + "\n").collect(joining());
  }
}
