package dev.touchpaper.core.jvm;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An {@code @file} of arguments for {@code java}, with one on each line and in quotes. */
public final class ArgumentFile {
  private ArgumentFile() {}

  /** Writes the file, which has no limit on its length, and returns the argument that names it. */
  public static String write(Path file, List<String> arguments) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String argument : arguments) {
      text.append(quoted(argument)).append('\n');
    }
    Files.write(file, text.toString().getBytes(ProcessImage.ENCODING));
    return "@" + file;
  }

  /**
   * The arguments in the file that this argument names, if they are written in that form, as sbt's
   * are. The launcher's full syntax has corners that are not worth guessing at, so any other file
   * gives none.
   */
  public static List<String> read(String argument) throws IOException {
    if (!argument.startsWith("@") || !new File(argument.substring(1)).isFile()) {
      return List.of();
    }
    byte[] text = Files.readAllBytes(Path.of(argument.substring(1)));
    List<String> arguments = new ArrayList<>();
    for (String line : new String(text, ProcessImage.ENCODING).lines().toList()) {
      String word =
          line.length() < 2 ? "" : line.substring(1, line.length() - 1).replace("\\\\", "\\");
      if (!quoted(word).equals(line)) {
        return List.of();
      }
      arguments.add(word);
    }
    return List.copyOf(arguments);
  }

  private static String quoted(String argument) {
    String escaped =
        argument
            .replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\n", "\\n")
            .replace("\r", "\\r");
    return '"' + escaped + '"';
  }
}
