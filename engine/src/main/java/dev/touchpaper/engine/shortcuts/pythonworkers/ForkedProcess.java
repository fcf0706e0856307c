package dev.touchpaper.engine.shortcuts.pythonworkers;

import dev.touchpaper.core.files.Folders;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/** A process that is not this one's child, and whose standard streams are named pipes. */
final class ForkedProcess extends Process {
  /** Only its parent could know. Spark asks only about a daemon that failed to start. */
  private static final int EXIT_VALUE = 1;

  private final ProcessHandle handle;
  private final OutputStream in;
  private final InputStream out;
  private final InputStream err;

  /**
   * @param pipes a folder with a pipe for each stream, which the process opens in the same order
   */
  ForkedProcess(long pid, Path pipes) throws IOException {
    try {
      handle = ProcessHandle.of(pid).orElseThrow(() -> new IOException(pid + " has ended"));
      in = new BufferedOutputStream(new FileOutputStream(pipes.resolve("0").toFile()));
      out = new FileInputStream(pipes.resolve("1").toFile());
      err = new FileInputStream(pipes.resolve("2").toFile());
    } finally {
      Folders.delete(pipes);
    }
  }

  @Override
  public OutputStream getOutputStream() {
    return in;
  }

  @Override
  public InputStream getInputStream() {
    return out;
  }

  @Override
  public InputStream getErrorStream() {
    return err;
  }

  @Override
  public ProcessHandle toHandle() {
    return handle;
  }

  @Override
  public int waitFor() {
    handle.onExit().join();
    return EXIT_VALUE;
  }

  @Override
  public int exitValue() {
    if (handle.isAlive()) {
      throw new IllegalThreadStateException("the process has not ended");
    }
    return EXIT_VALUE;
  }

  @Override
  public void destroy() {
    handle.destroy();
    for (Closeable stream : List.of(in, out, err)) {
      try {
        stream.close();
      } catch (IOException ignored) {
        // Nobody reads it any more.
      }
    }
  }
}
