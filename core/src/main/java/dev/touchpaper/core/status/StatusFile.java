package dev.touchpaper.core.status;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.touchpaper.core.settings.Secrets;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A file in which each JVM under a command says what the engine did there, for {@code verify},
 * {@code shake} and {@code doctor}. The closing line would not do: Gradle and pytest keep it to
 * themselves.
 */
public final class StatusFile {
  /** Set in a JVM that knows of the file. Test reports that list system properties show it. */
  public static final String ACKNOWLEDGED_PROPERTY = "dev.touchpaper.statusFile";

  private static final String FILE_VARIABLE = "TOUCHPAPER_STATUS_FILE";

  /** Not an option, since the build's own options must not overrule it. */
  private static final String PLAIN_VARIABLE = "TOUCHPAPER_PLAIN";

  /** What a line says. */
  public enum Kind {
    /** A local Spark started with the engine. */
    RAN,
    /** That Spark is under a variation. */
    VARIED,
    /** That Spark is under self-check. */
    SELF_CHECKED,
    /** The engine, or the variation that was asked for, could not apply. */
    STOOD_ASIDE,
    /** Self-check found a difference. */
    DIFFERED,
    /** A note for the closing line, such as that one shortcut stood aside. */
    NOTED,
    /** In a verbose run, a query was executed: its nanoseconds, a space, and the reason. */
    EXECUTED
  }

  private final Path file;

  private StatusFile(Path file) {
    this.file = file;
  }

  /** Asks every JVM under the command to write to this new file. */
  public static StatusFile askOf(ProcessBuilder command, Path file) throws IOException {
    command.environment().put(FILE_VARIABLE, Files.createFile(file).toAbsolutePath().toString());
    return new StatusFile(file);
  }

  /** Has the engine stay out of Spark under the command, whatever brings it into a JVM. */
  public static void askForPlainSpark(ProcessBuilder command) {
    command.environment().put(PLAIN_VARIABLE, "true");
  }

  /** The distinct details of the lines of one kind, in order. A detail may be empty. */
  public List<String> of(Kind kind) throws IOException {
    return Files.readAllLines(file).stream()
        .filter(line -> line.startsWith(kind.name()))
        .map(line -> line.substring(kind.name().length()).strip())
        .distinct()
        .toList();
  }

  /** Whether this process is under a command that was asked for such a file. */
  public static boolean isAsked() {
    return System.getenv(FILE_VARIABLE) != null;
  }

  /** Whether this process is under a command that must run plain Spark. */
  public static boolean plainSparkIsAsked() {
    return System.getenv(PLAIN_VARIABLE) != null;
  }

  /** To be called as the engine enters a JVM. */
  public static void acknowledge() {
    if (isAsked()) {
      System.setProperty(ACKNOWLEDGED_PROPERTY, "true");
    }
  }

  public static void write(Kind kind) {
    append(kind.name());
  }

  public static void write(Kind kind, String detail) {
    if (isAsked()) {
      append(kind + " " + Secrets.hideIn(detail).replaceAll("\\R", " "));
    }
  }

  private static void append(String line) {
    String file = System.getenv(FILE_VARIABLE);
    if (file != null) {
      // In one write, so that the lines of parallel JVMs do not mix.
      try (OutputStream out = new FileOutputStream(file, /* append= */ true)) {
        out.write((line + "\n").getBytes(UTF_8));
      } catch (IOException e) {
        Notices.note("could not tell the touchpaper command what ran: " + e);
      }
    }
  }
}
