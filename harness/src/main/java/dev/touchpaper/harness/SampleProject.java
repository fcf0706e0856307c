package dev.touchpaper.harness;

import dev.touchpaper.verify.JUnitXml;
import dev.touchpaper.verify.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;

/** A user's project, to be edited and run, with a cache and so with workers of its own. */
public final class SampleProject implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofMinutes(15);

  private final Path launcher;
  private final Path scratch;
  private final Path folder;
  private final Map<Path, FileTime> reportsRead = new HashMap<>();
  private final Map<String, String> environment = new HashMap<>();

  /**
   * @param scratch gets the project, its cache and each command's output
   */
  public SampleProject(Path checkout, Path scratch) throws IOException {
    // Its name has a space, as users' folders do.
    this(checkout, scratch, Files.createDirectories(scratch.resolve("my project")));
  }

  /** A project that is somewhere else already. */
  public static SampleProject inPlace(Path checkout, Path scratch, Path folder) throws IOException {
    return new SampleProject(checkout, Files.createDirectories(scratch), folder);
  }

  private SampleProject(Path checkout, Path scratch, Path folder) {
    this.launcher = checkout.resolve("bin/touchpaper");
    this.scratch = scratch.toAbsolutePath();
    this.folder = folder.toAbsolutePath();
    environment.put("TOUCHPAPER_CACHE", cache().toString());
  }

  public Path folder() {
    return folder;
  }

  public Path cache() {
    return scratch.resolve("cache");
  }

  /** What commands get on top of this process's own. */
  public Map<String, String> environment() {
    return environment;
  }

  /** Copies a file or a folder into the project, without what a build has left in it. */
  public void copy(Path original, String to) throws IOException {
    try (Stream<Path> files = Files.walk(original)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = folder().resolve(to).resolve(original.relativize(file));
        if (!original.relativize(file).startsWith("target")) {
          Files.createDirectories(copy.getParent());
          Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
        }
      }
    }
  }

  public void write(String file, String text) throws IOException {
    Files.createDirectories(folder().resolve(file).getParent());
    Files.writeString(folder().resolve(file), text);
  }

  public String read(String file) throws IOException {
    return Files.readString(folder().resolve(file));
  }

  /** Replaces text that must be there. */
  public void edit(String file, String from, String to) throws IOException {
    String text = read(file);
    if (!text.contains(from)) {
      throw new IOException(file + " does not have " + from);
    }
    write(file, text.replace(from, to));
  }

  /** {@code touchpaper test}, on warm workers unless the arguments say otherwise, even on CI. */
  public Execution test(String... arguments) throws IOException, InterruptedException {
    return run(testCommand(arguments));
  }

  public List<String> testCommand(String... arguments) {
    List<String> line = new ArrayList<>(List.of(launcher.toString(), "test", folder().toString()));
    line.addAll(List.of(arguments));
    if (!line.contains("--no-daemon")) {
      line.add("--daemon");
    }
    return line;
  }

  public Execution touchpaper(String... arguments) throws IOException, InterruptedException {
    return run(Stream.concat(Stream.of(launcher.toString()), Stream.of(arguments)).toList());
  }

  public Execution maven(String... arguments) throws IOException, InterruptedException {
    return run(mavenCommand(arguments));
  }

  public Execution mavenUnderTouchpaper(String... arguments)
      throws IOException, InterruptedException {
    return touchpaper(
        Stream.concat(Stream.of("run", "--"), mavenCommand(arguments).stream())
            .toArray(String[]::new));
  }

  private List<String> mavenCommand(String... arguments) {
    List<String> line = new ArrayList<>(List.of("mvn", "-B", "-f", folder() + "/pom.xml"));
    line.addAll(List.of(arguments));
    return line;
  }

  public Execution run(List<String> line) throws IOException, InterruptedException {
    return new Command(line, environment).run(Files.createTempDirectory(scratch, "run"), TIMEOUT);
  }

  /** Runs a command in the project's folder. */
  public Execution runInside(List<String> line) throws IOException, InterruptedException {
    Stream<String> enter = Stream.of("sh", "-c", "cd \"$0\" && exec \"$@\"", folder.toString());
    return run(Stream.concat(enter, line.stream()).toList());
  }

  /** The verdicts in the JUnit XML that has been written since the last call. */
  public SortedMap<String, Verdict> takeVerdicts() throws IOException {
    Map<Path, FileTime> reports = JUnitXml.filesUnder(folder);
    reports.entrySet().removeAll(reportsRead.entrySet());
    reportsRead.putAll(reports);
    return JUnitXml.verdicts(reports.keySet());
  }

  /** Ends its workers, and waits for the archives that they leave to be built. */
  public void stopWorkers() throws IOException, InterruptedException {
    touchpaper("stop").requireSuccess("Stopping the workers");
    touchpaper("cache", "wait").requireSuccess("Waiting for the cache");
  }

  @Override
  public void close() throws IOException {
    try {
      stopWorkers();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
