package dev.touchpaper.engine.warm;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.status.Notices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a JVM that has Spark does in place of its program, under {@code touchpaper cache warm}. */
public final class WarmUp {
  private static final String LOG_VARIABLE = "TOUCHPAPER_WARM";
  private static final int PROGRAM_DID_NOT_RUN = 1;

  private static boolean leftToAnother;

  private WarmUp() {}

  /** Asks it of every JVM under the command that has the engine. */
  public static WarmUpLog askOf(ProcessBuilder command, Path folder) {
    command.environment().put(LOG_VARIABLE, folder.toAbsolutePath().toString());
    return new WarmUpLog(folder);
  }

  public static boolean isAsked() {
    return System.getenv(LOG_VARIABLE) != null;
  }

  /** Whether this JVM is the first for the archive. A build may start one for each test class. */
  public static boolean claim(Path archive) throws IOException {
    leftToAnother =
        !log().add(new WarmUpLog.Claim(archive, CacheFolder.ofThisJvm().path(), project()));
    return !leftToAnother;
  }

  /** For a restarted JVM, which starts the archive's builder as it ends. */
  public static void runSampleAndExit() {
    try {
      SampleJob.run(Files.createTempDirectory(log().folder(), "sample"));
    } catch (Exception | LinkageError e) { // Scala throws checked exceptions without declaring any.
      addProblem("the sample job failed: " + e);
    }
    exit();
  }

  /** For a JVM that has not been restarted. */
  public static void exitWithoutSample() {
    if (!leftToAnother) {
      String notes = String.join("; ", Notices.notes());
      addProblem(notes.isEmpty() ? "fast-start is off, or the engine cannot apply" : notes);
    }
    exit();
  }

  private static void addProblem(String problem) {
    try {
      log().addProblem(project() + ": " + problem);
    } catch (IOException e) {
      Notices.print(problem);
    }
  }

  private static void exit() {
    Notices.print("this JVM runs no tests, because it is under touchpaper cache warm");
    System.exit(PROGRAM_DID_NOT_RUN);
  }

  private static WarmUpLog log() {
    return new WarmUpLog(Path.of(requireNonNull(System.getenv(LOG_VARIABLE))));
  }

  private static Path project() {
    return Path.of("").toAbsolutePath();
  }
}
