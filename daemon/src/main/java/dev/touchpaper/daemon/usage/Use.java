package dev.touchpaper.daemon.usage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.files.Stamps;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;

/** A kind of thing that a test can depend on. A dependency is written as its letter and a name. */
public enum Use {
  /** A file's content, or that it is a folder, or absent. */
  FILE('f'),
  LISTING('d'),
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

  /** Past this, a file goes by its size and time. */
  private static final long LARGEST_READ = 4 << 20;

  private final char letter;

  Use(char letter) {
    this.letter = letter;
  }

  String key(String name) {
    return letter + name;
  }

  static Use of(String key) {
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
    return of(key) == FILE || of(key) == LISTING;
  }

  /** What the thing is like now. It is a digest, so a variable's value is never written down. */
  public static String fingerprint(String key, Map<String, String> environment) {
    String name = nameIn(key);
    return switch (of(key)) {
      case FILE -> ofFile(Path.of(name));
      case LISTING -> {
        String[] names = Objects.requireNonNullElse(new File(name).list(), new String[0]);
        yield new Key().add(new TreeSet<>(List.of(names))).toString();
      }
      case VARIABLE -> new Key().add(Optional.ofNullable(environment.get(name))).toString();
      case PROCESS, ENVIRONMENT, SOCKET, NATIVE_LIBRARY, UNNAMED_FILE, CLASS, THREAD -> UNKNOWN;
    };
  }

  private static String ofFile(Path file) {
    try {
      if (Files.isDirectory(file)) {
        return "folder";
      }
      return Files.isRegularFile(file) && Files.size(file) <= LARGEST_READ
          ? new Key().add(Files.readString(file, ISO_8859_1)).toString()
          : Stamps.of(file).replace(' ', '-');
    } catch (IOException e) {
      return UNKNOWN;
    }
  }

  /** Says why a test that depended on this must run again. */
  public static String describeChange(String key, String recorded, Path project) {
    String name = nameIn(key);
    if (isPath(key) && Path.of(name).startsWith(project)) {
      name = project.relativize(Path.of(name)).toString();
    }
    return switch (of(key)) {
      case PROCESS, CLASS, THREAD -> "it starts a process";
      case ENVIRONMENT -> "it reads the whole environment";
      case SOCKET -> "it uses a socket";
      case NATIVE_LIBRARY -> "it may use a native library";
      case UNNAMED_FILE -> "it uses a file that is named after a variable or property";
      case VARIABLE -> "the variable " + name + " changed";
      case FILE, LISTING -> name + (recorded.equals(UNKNOWN) ? " changed as it ran" : " changed");
    };
  }
}
