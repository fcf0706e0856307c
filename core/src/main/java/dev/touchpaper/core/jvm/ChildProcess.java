package dev.touchpaper.core.jvm;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/** Runs a command that ends if this JVM does, even if this JVM is killed. */
public final class ChildProcess {
  private ChildProcess() {}

  /** Standard streams and signals pass through. Returns the command's exit code. */
  public static int run(ProcessBuilder command) throws IOException {
    // The handlers come first: a quick child can be at work, and be signalled, before start()
    // returns.
    CompletableFuture<SignalRelay> started = new CompletableFuture<>();
    Map<Signal, SignalHandler> earlier = new HashMap<>();
    for (String name : List.of("TERM", "INT", "HUP")) {
      try {
        Signal signal = new Signal(name);
        earlier.put(signal, Signal.handle(signal, caught -> started.join().forward(name)));
      } catch (IllegalArgumentException ignored) {
        // This system has no such signal, or the JVM was told to leave signals alone.
      }
    }
    try {
      Process child = command.inheritIO().start();
      try (SignalRelay relay = new SignalRelay(child, "KILL")) {
        started.complete(relay);
        return child.onExit().join().exitValue();
      }
    } finally {
      earlier.forEach(Signal::handle);
    }
  }

  /** Runs one command of several, with its output in a file. Returns its exit code. */
  public static int runLogged(ProcessBuilder command, Path log) throws IOException {
    return await(command.redirectErrorStream(true).redirectOutput(log.toFile()).start());
  }

  /** Gives a command no input, ends it if this JVM ends, and returns its exit code. */
  public static int await(Process child) throws IOException {
    Thread stop = new Thread(child::destroy);
    Runtime.getRuntime().addShutdownHook(stop);
    SignalRelay ifKilled = new SignalRelay(child, "TERM");
    try (ifKilled) {
      child.getOutputStream().close();
      child.onExit().join();
    }
    Runtime.getRuntime().removeShutdownHook(stop);
    return child.exitValue();
  }
}
