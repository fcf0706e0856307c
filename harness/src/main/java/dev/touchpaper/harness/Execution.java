package dev.touchpaper.harness;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A command that has ended.
 *
 * @param timedOut whether it was killed for taking too long, in which case its CPU time is unknown
 *     and given as zero
 */
public record Execution(int exitCode, boolean timedOut, Usage usage, Path stdout, Path stderr) {

  /** Returns standard error. Tests may print any bytes, so malformed ones are replaced. */
  public String readStderr() throws IOException {
    return new String(Files.readAllBytes(stderr), StandardCharsets.UTF_8);
  }

  /** Standard output, and then standard error. */
  public String readOutput() throws IOException {
    return new String(Files.readAllBytes(stdout), StandardCharsets.UTF_8) + readStderr();
  }

  /** Throws unless the command, described as {@code action}, exited with zero. */
  public void requireSuccess(String action) throws IOException {
    if (timedOut || exitCode != 0) {
      throw failure(action + (timedOut ? " timed out" : " failed"));
    }
  }

  /** Returns an exception that states the problem and says where the command's output is. */
  public IOException failure(String problem) {
    return new IOException(
        "%s (exit code %d); see %s and %s".formatted(problem, exitCode, stdout, stderr));
  }
}
