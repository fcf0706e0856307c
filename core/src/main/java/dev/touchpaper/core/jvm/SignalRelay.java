package dev.touchpaper.core.jvm;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A shell that signals a child of this JVM on its behalf, for two things that a JVM cannot do. It
 * outlives a JVM that is killed, and so can end the child. And it is in the child's process group,
 * so it knows which signals the child has had already, as from Ctrl-C; many tools treat a second
 * one as "abort".
 */
final class SignalRelay implements AutoCloseable {
  private static final String SCRIPT =
      """
      trap '' QUIT
      for each in INT TERM HUP; do trap "to_group=$each; woken=yes" $each; done
      to_group=
      while woken=; read -r signal || [ -n "$woken" ]; do
        [ -n "$signal" ] || continue
        [ "$signal" = "$to_group" ] || kill -s "$signal" "$1"
        to_group=
      done
      kill -s "$0" "$1"
      """;

  private final Process child;
  private final @Nullable Process shell;

  /**
   * @param lastSignal what the child gets if this JVM ends before the relay is closed
   */
  SignalRelay(Process child, String lastSignal) {
    this.child = child;
    this.shell = startShell(child, lastSignal);
  }

  private static @Nullable Process startShell(Process child, String lastSignal) {
    try {
      return new ProcessBuilder("/bin/sh", "-c", SCRIPT, lastSignal, String.valueOf(child.pid()))
          .start();
    } catch (IOException onWindows) {
      return null;
    }
  }

  /** Passes on a signal that this JVM has caught. */
  synchronized void forward(String signal) {
    try {
      if (shell != null) {
        shell.getOutputStream().write((signal + "\n").getBytes(US_ASCII));
        shell.getOutputStream().flush();
      } else if (!signal.equals("INT")) { // A console sends that one to the child itself.
        child.destroy();
      }
    } catch (IOException shellIsGone) {
      child.destroy();
    }
  }

  @Override
  public void close() {
    if (shell != null) {
      shell.destroyForcibly();
    }
  }
}
