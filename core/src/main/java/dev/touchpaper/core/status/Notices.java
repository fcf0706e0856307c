package dev.touchpaper.core.status;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Supplier;

/** What the engine tells the user. */
public final class Notices {
  private static final Set<String> NOTES = new CopyOnWriteArraySet<>();

  private static volatile Supplier<String> description = String::new;

  private Notices() {}

  /** Says, at once, why the engine is not running. */
  public static void plainSpark(String reason) {
    String line = "running plain Spark, because " + reason;
    describeBy(() -> line);
    print(line);
    StatusFile.write(StatusFile.Kind.STOOD_ASIDE, reason);
  }

  public static void describeBy(Supplier<String> line) {
    description = line;
  }

  /** What the engine has done so far, in one line; empty until a Spark has started. */
  public static String description() {
    return description.get();
  }

  /** Keeps notes, one to a line, for the closing line. */
  public static void note(String lines) {
    for (String line : lines.lines().toList()) {
      if (NOTES.add(line)) {
        StatusFile.write(StatusFile.Kind.NOTED, line);
      }
    }
  }

  public static List<String> notes() {
    return List.copyOf(NOTES);
  }

  /** Writes to the process's standard error: tests replace, and assert on, {@code System.err}. */
  public static void print(String line) {
    new PrintStream(new FileOutputStream(FileDescriptor.err), true, Charset.defaultCharset())
        .println("Touchpaper: " + line);
  }
}
