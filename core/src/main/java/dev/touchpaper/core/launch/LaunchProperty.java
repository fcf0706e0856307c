package dev.touchpaper.core.launch;

import java.util.Optional;

/** All that whoever starts a JVM can tell its engine, beside the user's options. */
public enum LaunchProperty {
  /** Set in a JVM that serves many runs, and so is tuned and judged run by run. */
  WARM("warm"),
  /** Tells projects apart where the class path has nothing but their libraries. */
  PROJECT("project"),
  /**
   * The jar of another agent that a CDS archive is safe beside, because it redefines classes of the
   * JDK as it starts and has no transformer after that.
   */
  BRIEF_AGENT("briefAgent"),
  /** The build's top folder, in a JVM that is to skip the tests that no change can affect. */
  SELECTING("selecting"),

  /** The folder for the default warehouse and metastore. If it is empty, Spark's defaults stay. */
  PRIVATE_FOLDER("worker.folder"),
  /** A file with a jar, a main class and its arguments, a line each, to replace Py4J's server. */
  GATEWAY_HOST("gateway");

  private final String property;

  LaunchProperty(String name) {
    property = "dev.touchpaper." + name;
  }

  public String flag(Object value) {
    return "-D" + property + "=" + value;
  }

  /** In this JVM. */
  public Optional<String> value() {
    return Optional.ofNullable(System.getProperty(property));
  }

  /** Also hides it from the program. */
  public Optional<String> take() {
    return Optional.ofNullable(System.clearProperty(property));
  }
}
