package dev.touchpaper.daemon.usage;

import java.util.EnumSet;
import java.util.Set;

/** A kind of thing that a test can depend on. A dependency is written as its letter and a name. */
public enum Use {
  /** A file's content, or that it is a folder, or absent. */
  FILE('f'),
  LISTING('d'),

  /** The names in a folder that Python could import. */
  MODULES('i'),

  /** The names in a folder in which pytest could find tests. */
  TESTS('l'),

  VARIABLE('e'),
  /** A program that the test started, which may have read anything. */
  PROCESS('p'),
  /** The map of all variables, of which the test may have read any. */
  ENVIRONMENT('m'),
  SOCKET('s'),
  /** Native code, whose reads the JDK does not see. */
  NATIVE_LIBRARY('n'),
  /** A file whose name cannot be stored, since it has the value of a variable or property in it. */
  UNNAMED_FILE('u'),
  /** Only while recording: it ends up as the {@link #FILE} that holds it. */
  CLASS('c'),
  /** Only while recording: one of Spark's shows that it has a {@link #SOCKET} to a cluster. */
  THREAD('t');

  /** Equal to no fingerprint. */
  public static final String UNKNOWN = "unknown";

  private static final Set<Use> PATHS = EnumSet.of(FILE, LISTING, MODULES, TESTS);

  private final char letter;

  Use(char letter) {
    this.letter = letter;
  }

  public String key(String name) {
    return letter + name;
  }

  public static Use of(String key) {
    for (Use kind : values()) {
      if (key.charAt(0) == kind.letter) {
        return kind;
      }
    }
    return PROCESS;
  }

  public static String nameIn(String key) {
    return key.substring(1);
  }

  public static boolean isPath(String key) {
    return PATHS.contains(of(key));
  }

  /** Says why a test that depended on this must run again. */
  static String describeChange(String key, String recorded) {
    String name = isPath(key) && nameIn(key).isEmpty() ? "the project's folder" : nameIn(key);
    return switch (of(key)) {
      case PROCESS, CLASS, THREAD -> "it starts a process";
      case ENVIRONMENT -> "it reads the whole environment";
      case SOCKET -> "it uses a socket";
      case NATIVE_LIBRARY -> ("it may use a native library " + name).strip();
      case MODULES -> "the modules in " + name + " changed";
      case UNNAMED_FILE -> "it uses a file that is named after a variable or property";
      case VARIABLE -> "the variable " + name + " changed";
      case FILE, LISTING, TESTS ->
          name + (recorded.equals(UNKNOWN) ? " changed as it ran" : " changed");
    };
  }
}
