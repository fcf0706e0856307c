package dev.touchpaper.engine.support;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/** Runs a command in this process's place: streams, signals and the exit code pass through. */
public final class ChildProcess {
  private ChildProcess() {}

  /** Returns the command's exit code. */
  public static int run(ProcessBuilder command) throws IOException {
    // The handlers come first: a quick child can be at work, and be signalled, before start()
    // returns.
    CompletableFuture<Process> started = new CompletableFuture<>();
    Map<Signal, SignalHandler> earlier = new HashMap<>();
    for (String name : List.of("TERM", "INT", "HUP")) {
      try {
        Signal signal = new Signal(name);
        earlier.put(
            signal, Signal.handle(signal, caught -> forward(name, started.join().toHandle())));
      } catch (IllegalArgumentException ignored) {
        // This system has no such signal, or the JVM was told to leave signals alone.
      }
    }
    try {
      started.complete(command.inheritIO().start());
    } catch (IOException e) {
      earlier.forEach(Signal::handle); // This JVM may go on to run the program itself.
      throw e;
    }
    return started.join().onExit().join().exitValue();
  }

  /**
   * Runs one command of several, with its output in a file. It ends if this JVM does. Returns its
   * exit code.
   */
  public static int runLogged(ProcessBuilder command, Path log) throws IOException {
    return await(command.redirectErrorStream(true).redirectOutput(log.toFile()).start());
  }

  /** Gives a command no input, ends it if this JVM ends, and returns its exit code. */
  public static int await(Process child) throws IOException {
    Thread stop = new Thread(child::destroy);
    Runtime.getRuntime().addShutdownHook(stop);
    child.getOutputStream().close();
    child.onExit().join();
    Runtime.getRuntime().removeShutdownHook(stop);
    return child.exitValue();
  }

  private static void forward(String signal, ProcessHandle child) {
    if (signal.equals("TERM")) {
      child.destroy();
    } else if (!signal.equals("INT") || !hasTerminal()) {
      try {
        new ProcessBuilder("sh", "-c", "kill -s " + signal + " " + child.pid()).start();
      } catch (IOException noShell) {
        child.destroy();
      }
    }
  }

  /** A terminal sends Ctrl-C to the child itself, and many tools treat a second one as "abort". */
  private static boolean hasTerminal() {
    try {
      new FileInputStream("/dev/tty").close();
      return true;
    } catch (IOException e) {
      return File.separatorChar == '\\';
    }
  }
}
