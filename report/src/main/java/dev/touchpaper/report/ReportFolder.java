package dev.touchpaper.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.touchpaper.engine.recording.EventLog;
import dev.touchpaper.report.events.Recording;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The folder that {@code --report} names. It may have the user's files in it too. */
public record ReportFolder(Path path) {
  public static final String NOTHING_RECORDED = "No report: no test ran, and no Spark started.";

  /** Both files have it near their start. */
  private static final String MARK = "touchpaperReport";

  private static final int MARK_WITHIN = 200;

  public ReportFolder {
    path = path.toAbsolutePath().normalize();
  }

  /**
   * Readies it for a run, by deleting the events of the last one.
   *
   * @throws IOException with the cause, if a report could not be written here
   */
  public void clear() throws IOException {
    requireReplaceable();
    try {
      Files.createDirectories(events());
      for (Path file : eventFiles()) {
        Files.deleteIfExists(file);
      }
    } catch (FileSystemException e) {
      throw unwritable(e);
    }
  }

  /**
   * Merges the events into {@code report.json} and {@code report.html}, and returns a summary. If
   * there are none, it returns nothing and leaves any earlier report.
   */
  public Optional<String> write() throws IOException {
    requireReplaceable();
    try {
      Recording recording = Recording.read(eventFiles());
      if (recording.workers().isEmpty()) {
        return Optional.empty();
      }
      Report report = Report.of(recording);
      String json = new Gson().toJson(report);
      // Unlike writeString, getBytes takes a name that has half a surrogate pair in it.
      Files.write(json(), json.getBytes(UTF_8));
      Files.write(page(), Page.of(json).getBytes(UTF_8));
      return Optional.of(Summary.of(report, page()));
    } catch (FileSystemException e) {
      throw unwritable(e);
    }
  }

  private void requireReplaceable() throws IOException {
    if (Files.exists(path) && !Files.isDirectory(path)) {
      throw new IOException("the report needs a folder, and " + path + " is a file");
    }
    for (Path file : List.of(json(), page())) {
      if (Files.exists(file) && !isReport(file)) {
        throw new IOException(file + " is not Touchpaper's; move it, or name another folder");
      }
    }
  }

  private static boolean isReport(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(MARK_WITHIN), ISO_8859_1);
      return start.isEmpty() || start.contains(MARK);
    }
  }

  private List<Path> eventFiles() throws IOException {
    if (!Files.isDirectory(events())) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(events())) {
      return files.filter(file -> file.toString().endsWith(EventLog.SUFFIX)).sorted().toList();
    }
  }

  /** The message of such an exception may be a path and no more. */
  private IOException unwritable(FileSystemException cause) {
    return new IOException("cannot write a report in " + path + ": " + cause, cause);
  }

  private Path events() {
    return path.resolve(EventLog.FOLDER);
  }

  private Path json() {
    return path.resolve("report.json");
  }

  private Path page() {
    return path.resolve("report.html");
  }
}
