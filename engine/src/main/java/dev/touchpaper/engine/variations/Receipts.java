package dev.touchpaper.engine.variations;

import static java.nio.file.StandardOpenOption.APPEND;

import dev.touchpaper.engine.support.Notices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A file in which each Spark context under a command says whether it was varied. The closing line
 * would not do: Gradle and pytest keep it to themselves.
 */
public final class Receipts {
  private static final String VARIABLE = "TOUCHPAPER_RECEIPTS";
  private static final String APPLIED = "applied";

  private final Path file;

  private Receipts(Path file) {
    this.file = file;
  }

  /** Asks every JVM under the command to write to this new file. */
  public static Receipts askOf(ProcessBuilder command, Path file) throws IOException {
    command.environment().put(VARIABLE, Files.createFile(file).toAbsolutePath().toString());
    return new Receipts(file);
  }

  /** Why the command, which has ended, did not run under its variation; empty if it did. */
  public Optional<String> problem() throws IOException {
    List<String> lines = Files.readAllLines(file);
    return lines.isEmpty()
        ? Optional.of("no JVM under the command started a local Spark with the engine")
        : lines.stream().filter(line -> !line.equals(APPLIED)).findFirst();
  }

  static void applied() {
    write(APPLIED);
  }

  static void refused(String reason) {
    write(reason);
  }

  private static void write(String line) {
    String file = System.getenv(VARIABLE);
    if (file != null) {
      try {
        Files.write(Path.of(file), List.of(line), APPEND);
      } catch (IOException e) {
        Notices.note("could not tell touchpaper shake of the variation: " + e);
      }
    }
  }
}
