package dev.touchpaper.daemon.protocol;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a worker and the command say to each other. Both ends are the same build. */
public sealed interface Message extends Serializable {
  /** Asks for the worker until {@link Release}. The answer is {@link Granted}, or its status. */
  record Claim(long idleSeconds) implements Message {}

  record Granted(long pid) implements Message {}

  /** Ends a claim. It is echoed once the worker can be claimed again. */
  record Release() implements Message {}

  /** The answer to a {@link Release} from a worker that cannot be used again, and now exits. */
  record Leaving() implements Message {}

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
      implements Message {
    /** The JUnit parameter that adds Touchpaper's engine for ScalaTest. */
    public static final String SCALATEST = "touchpaper.scalatest";

    /** Its value where no other engine is to run. */
    public static final String ALONE = "alone";
  }

  /**
   * The run has begun.
   *
   * @param obstacle why the project's classes cannot be loaded apart from its libraries, or empty
   */
  record Ready(String obstacle) implements Message {}

  /** The answer to a {@link Run} whose selection cannot be parsed. */
  record Refused(String reason) implements Message {}

  /**
   * Runs classes as one test plan: {@link Entered} for each class, {@link Started} and {@link
   * Result} for each test, and then {@link Done}.
   */
  record Run(List<String> classNames, Selection selection) implements Message {
    /** The class that has this test. An id's second segment names it, in each known engine. */
    public Optional<String> classOf(String uniqueId) {
      return classNames.stream()
          .filter(name -> classNames.size() == 1 || uniqueId.contains(":" + name + "]"))
          .min(Comparator.comparingInt(name -> uniqueId.indexOf(":" + name + "]")));
    }
  }

  record Entered(String className) implements Message {}

  record Started(String id, String name) implements Message {}

  /**
   * How one test ended, or how a class failed outside its tests.
   *
   * @param out what was printed since the result before
   * @param loaderTrouble whether it failed, and the second class loader is shown to be the cause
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
      implements Message {
    /** Surefire's name for a failure of a class itself, before any of its tests has started. */
    public static final String BEFORE_TESTS = "initializationError";

    /** And for one after that. */
    public static final String AFTER_TESTS = "executionError";

    public boolean isOfClass() {
      return name.equals(BEFORE_TESTS) || name.equals(AFTER_TESTS);
    }
  }

  /**
   * The test plan has run.
   *
   * @param uses the fingerprint of everything that its classes used; empty if that is not known
   * @param engine what the engine has done, in one line
   * @param overlooked a resource of the project's that a library did not find, or empty
   */
  record Done(String out, Map<String, String> uses, String engine, String overlooked)
      implements Message {}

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
