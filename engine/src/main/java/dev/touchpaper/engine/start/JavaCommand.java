package dev.touchpaper.engine.start;

import dev.touchpaper.core.files.CodeSources;
import dev.touchpaper.core.jvm.ArgumentFile;
import dev.touchpaper.core.jvm.JavaLauncher;
import dev.touchpaper.core.jvm.JdkInternals;
import dev.touchpaper.core.jvm.ProcessImage;
import dev.touchpaper.engine.support.Handover;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.regex.Pattern;

/**
 * The command line of this JVM, taken apart.
 *
 * @param options what stood between {@code java} and the program, as typed
 * @param filedOptions the options that came last, from an argument file that has the program too
 * @param flags the flags in force, those from the environment and argument files included
 * @param jar what followed {@code -jar}
 */
public record JavaCommand(
    List<String> options,
    List<String> filedOptions,
    List<String> flags,
    Optional<String> jar,
    String mainClass,
    List<String> arguments) {

  /** Flags for what must happen in one process only, or that the restart would change. */
  private static final List<String> UNREPEATABLE_FLAGS =
      List.of(
          "-agentlib",
          "-agentpath",
          "-Xrun",
          "-Dcom.sun.management",
          "-D" + Handover.PROPERTY_PREFIX, // A test has started this JVM with its own JVM's flags.
          "-Djava.security.manager",
          "-Djava.system.class.loader",
          "-XX:StartFlightRecording",
          "-XX:+AlwaysPreTouch",
          "-XX:ArchiveClassesAtExit",
          "-XX:DumpLoadedClassList",
          "-XX:AOT",
          "--module-path",
          "--patch-module");

  private static final List<String> FILE_OF_OPTIONS =
      List.of("@", "-XX:Flags=", "-XX:VMOptionsFile=");

  private static final int UNDECODABLE = 0xFFFD;

  /** Says why a JVM cannot be started again. */
  static final class Unrepeatable extends Exception {
    private static final long serialVersionUID = 1;

    Unrepeatable(String reason) {
      super(reason);
    }
  }

  static JavaCommand current() throws IOException, Unrepeatable {
    List<String> flags = new ArrayList<>();
    for (String flag : JdkInternals.jvmArguments()) {
      flags.add(flag.startsWith("-") ? flag : "-XX:" + flag); // Those of a -XX:Flags file are bare.
    }
    return parse(ProcessImage.arguments(), System.getProperty("sun.java.command", ""), flags);
  }

  /**
   * Splits the arguments of {@code java}.
   *
   * @param program the main class or jar and its arguments, which the JVM has joined with spaces
   */
  static JavaCommand parse(List<String> typed, String program, List<String> flags)
      throws IOException, Unrepeatable {
    for (String flag : flags) {
      for (String unrepeatable : UNREPEATABLE_FLAGS) {
        if (flag.startsWith(unrepeatable)) {
          throw new Unrepeatable("the JVM has " + unrepeatable);
        }
      }
    }
    List<String> words = typed;
    int start = startOf(program, words);
    List<String> options;
    List<String> filedOptions = new ArrayList<>();
    if (start >= 0) {
      options = new ArrayList<>(typed.subList(0, start));
    } else {
      // sbt puts all of a long command line in a file.
      words = typed.isEmpty() ? typed : ArgumentFile.read(typed.get(typed.size() - 1));
      start = startOf(program, words);
      if (start < 0 || String.join("", words).indexOf(UNDECODABLE) >= 0) {
        throw new Unrepeatable("the JVM's command line cannot be read");
      }
      options = new ArrayList<>(typed.subList(0, typed.size() - 1));
      filedOptions.addAll(words.subList(0, start));
    }
    for (String option : options) {
      requireRepeatable(option);
    }
    for (String option : filedOptions) {
      requireRepeatable(option);
    }
    String first = words.get(start);
    Optional<String> jar =
        options.remove("-jar") || filedOptions.remove("-jar")
            ? Optional.of(first)
            : Optional.empty();
    if (jar.isEmpty() && first.endsWith(".jar")) {
      throw new Unrepeatable("the JVM's command line cannot be read"); // -jar is in a file.
    }
    String mainClass = jar.isPresent() ? mainClassOf(Path.of(first)) : first;
    List<String> arguments = words.subList(start + 1, words.size());
    return new JavaCommand(options, filedOptions, flags, jar, mainClass, arguments);
  }

  /** The index of the program's first word, or -1 unless the words end with it. */
  private static int startOf(String program, List<String> words) {
    int start = words.size();
    for (int length = -1; length < program.length() && start > 0; ) {
      length += 1 + words.get(--start).length();
    }
    return !program.isEmpty()
            && String.join(" ", words.subList(start, words.size())).equals(program)
        ? start
        : -1;
  }

  private static void requireRepeatable(String option) throws Unrepeatable {
    if (option.indexOf(UNDECODABLE) >= 0) {
      throw new Unrepeatable("an option is not in the locale's encoding");
    }
    for (String prefix : FILE_OF_OPTIONS) {
      if (option.startsWith(prefix) && !new File(option.substring(prefix.length())).isFile()) {
        throw new Unrepeatable("a file of options, such as a pipe, cannot be read again");
      }
    }
  }

  private static String mainClassOf(Path jar) throws IOException, Unrepeatable {
    Attributes manifest = CodeSources.manifestOf(jar);
    for (String launcherOnly :
        List.of("Add-Opens", "Add-Exports", "Launcher-Agent-Class", "Enable-Native-Access")) {
      if (manifest.getValue(launcherOnly) != null) {
        throw new Unrepeatable("the jar's manifest has " + launcherOnly);
      }
    }
    return String.valueOf(manifest.getValue(Attributes.Name.MAIN_CLASS)).strip();
  }

  /**
   * The same command with more options, which override the earlier ones.
   *
   * @param file takes those and the {@link #filedOptions}. The latter may hold a password, so the
   *     new JVM is to delete it
   */
  List<String> with(List<String> moreOptions, Path file) throws IOException {
    List<String> filed = new ArrayList<>(filedOptions);
    filed.addAll(moreOptions);
    List<String> line = new ArrayList<>(List.of(JavaLauncher.executable()));
    line.addAll(options);
    line.addAll(List.of(ArgumentFile.write(file, filed), mainClass));
    line.addAll(arguments);
    return line;
  }

  List<String> agents() {
    return flags.stream().filter(flag -> flag.startsWith("-javaagent:")).toList();
  }

  boolean hasFlag(String pattern) {
    Pattern flagPattern = Pattern.compile(pattern);
    for (String flag : flags) {
      if (flagPattern.matcher(flag).matches()) {
        return true;
      }
    }
    return false;
  }
}
