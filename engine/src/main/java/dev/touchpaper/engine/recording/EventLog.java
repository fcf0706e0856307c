package dev.touchpaper.engine.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.status.Notices;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * This JVM's file of events, which is made for the first of them. It has no buffer, since a test
 * JVM may be halted, and is no channel, since a test may interrupt its thread.
 */
public final class EventLog {
  /** In the report's folder. */
  public static final String FOLDER = "touchpaper-events";

  public static final String SUFFIX = ".jsonl";

  /** Lets a JVM and the process that drives it, such as Python, be one worker. */
  private static final String WORKER_VARIABLE = "TOUCHPAPER_WORKER";

  /** Read once, since tests clear system properties. */
  private static final @Nullable String REPORT =
      Settings.ofThisJvm().value(Option.REPORT).orElse(null);

  private static final Set<String> PROBLEMS = new HashSet<>();

  private static long start = Event.now();
  private static @Nullable OutputStream file;

  private EventLog() {}

  /**
   * Starts a run, whose events go to a new file. A warm worker has many, and makes the file now so
   * that no test seems to have used it.
   */
  public static synchronized void begin() {
    closeFile();
    PROBLEMS.clear();
    start = Event.now();
    if (REPORT != null) {
      append("");
    }
  }

  /** Notes the time, as that of the JVM's start. */
  public static synchronized void jvmStarted() {
    start = Event.now();
  }

  /** Lets go of the file, and drops events until the next run begins. */
  public static synchronized void end() {
    closeFile();
    file = OutputStream.nullOutputStream();
  }

  /** Runs a recorder, whose failure must cost the report an event and not a test its verdict. */
  public static void safely(Runnable recorder) {
    try {
      recorder.run();
    } catch (LinkageError e) {
      problem(e.toString());
    } catch (Exception | StackOverflowError e) { // Scala throws checked exceptions undeclared.
      // Not its message, which may quote a plan.
      StackTraceElement[] stack = e.getStackTrace();
      problem(e.getClass().getName() + (stack.length == 0 ? "" : " at " + stack[0]));
    }
  }

  /** Has the report say that it is incomplete. */
  public static synchronized void problem(String message) {
    if (PROBLEMS.add(message)) {
      write(new Event("problem").with("name", message));
    }
  }

  static void write(Event event) {
    append(event.line());
  }

  private static synchronized void append(String line) {
    try {
      if (file == null) {
        file = open();
      }
      file.write(line.getBytes(UTF_8));
    } catch (IOException e) {
      Notices.print("cannot record for the report: " + e.getMessage());
      end();
    }
  }

  private static OutputStream open() throws IOException {
    File folder = new File(REPORT, FOLDER);
    folder.mkdirs();
    String pid = String.valueOf(ProcessHandle.current().pid());
    // A Spark in a class loader of its own has another copy of this class.
    OutputStream opened = new FileOutputStream(new File(folder, pid + "-" + start + SUFFIX), true);
    String worker = Objects.requireNonNullElse(System.getenv(WORKER_VARIABLE), pid);
    opened.write(
        new Event("process").with("name", worker).with("start", start).line().getBytes(UTF_8));
    return opened;
  }

  private static void closeFile() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException ignored) {
      // Every event has been written.
    }
    file = null;
  }
}
