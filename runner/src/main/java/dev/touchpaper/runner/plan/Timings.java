package dev.touchpaper.runner.plan;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The file of times that machines share. Several, joined end to end, are one too. */
public final class Timings {
  private static final String HEADER = "# touchpaper timings ";
  private static final String FORMAT = "1";
  private static final Pattern LINE = Pattern.compile("(\\d{1,12})\\s+(\\S.*)");

  private Timings() {}

  /** Milliseconds by test class. */
  public static Map<String, Long> read(Path file) throws IOException {
    List<String> lines;
    try {
      lines = Files.readAllLines(file);
    } catch (NoSuchFileException e) {
      throw new IOException("the timings file " + file + " does not exist", e);
    } catch (CharacterCodingException e) {
      throw new IOException("the timings file " + file + " is not in UTF-8", e);
    }
    Map<String, Long> millis = new TreeMap<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).replace("\uFEFF", "").strip();
      Matcher entry = LINE.matcher(line);
      if (entry.matches()) {
        millis.put(entry.group(2), Long.valueOf(entry.group(1)));
      } else if (line.startsWith(HEADER) && !line.equals(HEADER + FORMAT)) {
        throw new IOException("the timings file " + file + " is from a later Touchpaper");
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        throw new IOException(
            "line " + (i + 1) + " of " + file + " is not milliseconds and then a test class");
      }
    }
    return millis;
  }

  public static void write(Path file, Map<String, Long> millis) throws IOException {
    List<String> lines = new ArrayList<>(List.of(HEADER + FORMAT));
    new TreeMap<>(millis).forEach((id, time) -> lines.add(time + " " + id));
    Files.createDirectories(file.toAbsolutePath().getParent());
    Files.write(file, lines);
  }
}
