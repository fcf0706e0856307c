package dev.touchpaper.harness;

import dev.touchpaper.verify.JUnitXml;
import dev.touchpaper.verify.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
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
  private final Map<String, String> environment = new HashMap<>();

  /**
   * @param scratch gets the project, its cache and each command's output
   */
  public SampleProject(Path checkout, Path scratch) throws IOException {
    this.launcher = checkout.resolve("bin/touchpaper");
    this.scratch = scratch.toAbsolutePath();
    Files.createDirectories(folder());
    environment.put("TOUCHPAPER_CACHE", cache().toString());
  }

  /** Its name has a space, as users' folders do. */
  public Path folder() {
    return scratch.resolve("my project");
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

  /** The verdicts in the project's JUnit XML, which is then deleted. */
  public SortedMap<String, Verdict> takeVerdicts() throws IOException {
    List<Path> reports =
        JUnitXml.filesUnder(folder()).keySet().stream()
            .filter(file -> String.valueOf(file.getFileName()).startsWith("TEST-"))
            .toList();
    SortedMap<String, Verdict> verdicts = JUnitXml.verdicts(reports);
    for (Path report : reports) {
      Files.delete(report);
    }
    return verdicts;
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
