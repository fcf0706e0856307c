package dev.touchpaper.runner.protocol;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** What a worker and the command say to each other. Both ends are the same build. */
public sealed interface Message extends Serializable {
  /** Asks for the worker until {@link Release}. The answer is {@link Granted}, or its status. */
  record Claim(long idleSeconds) implements Message {}

  record Granted(long pid) implements Message {}

  /** Ends a claim. It is echoed once the worker can be claimed again. */
  record Release() implements Message {}

  record AskStatus() implements Message {}

  record Status(String name, long pid, boolean busy, int runs, long heapBytes, long metaspaceBytes)
      implements Message {}

  record Stop() implements Message {}

  /**
   * Starts a run of one module's tests. The answer is {@link Ready}.
   *
   * @param classPath all of it, in the build's order
   * @param reloaded the entries that are not on the JVM's own class path
   * @param project the folder that the project is in
   */
  record Begin(
      List<String> classPath,
      List<String> reloaded,
      Map<String, String> systemProperties,
      Map<String, String> junitParameters,
      String project)
      implements Message {}

  /**
   * The run has begun.
   *
   * @param obstacle why the project's classes cannot be loaded apart from its libraries, or empty
   */
  record Ready(String obstacle) implements Message {}

  /** The answer to a {@link Run} whose selection cannot be parsed. */
  record Refused(String reason) implements Message {}

  /** Runs a class: {@link Started} and {@link Result} for each test, and then {@link Done}. */
  record Run(String className, Selection selection) implements Message {}

  record Started(String id, String name) implements Message {}

  /**
   * How one test ended, or how a class failed outside its tests.
   *
   * @param out what was printed since the result before
   * @param loaderTrouble whether it failed in a way that a second class loader can cause
   */
  record Result(
      String id,
      String className,
      String name,
      Outcome outcome,
      long millis,
      String message,
      String type,
      String trace,
      String out,
      String err,
      boolean loaderTrouble)
      implements Message {}

  /**
   * The class has run.
   *
   * @param uses the fingerprint of everything that the class used; empty if that is not known
   * @param engine what the engine has done, in one line
   */
  record Done(String out, Map<String, String> uses, String engine) implements Message {}

  /** Asks a worker that seems to hang for its threads, in a {@link Fatal}. */
  record DumpThreads() implements Message {}

  /** A worker's last words. */
  record Fatal(String reason, String detail) implements Message {}

  /**
   * Runs javac. The answer is {@link Compiled}.
   *
   * @param unit the same for each compilation that has the same class path
   */
  record Compile(String unit, List<String> options, List<String> sources) implements Message {}

  record Compiled(boolean succeeded, String diagnostics) implements Message {}

  /**
   * Starts a PySpark run. The answer is {@link Gateway}, or {@link Refused} by a stale worker.
   *
   * @param variables those that differ in each run, for Python workers
   */
  record OpenGateway(Map<String, String> systemProperties, Map<String, String> variables)
      implements Message {}

  /** Where Py4J listens until the claim ends. */
  record Gateway(int port, String secret) implements Message {}
}
