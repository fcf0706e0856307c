package dev.touchpaper.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds published jars by asking {@code mvn}, so that the user's mirrors and local repository
 * apply. Answers are remembered in a folder, since Maven takes seconds to start.
 */
public final class Artifacts {
  private static final Pattern COORDINATES =
      Pattern.compile("([\\w.-]+):([\\w.-]+):([\\w.-]+)(?::([\\w.-]+))?");
  private static final String BUILD_CLASSPATH =
      "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath";
  private static final Duration DOWNLOAD_TIMEOUT = Duration.ofMinutes(30);

  private final Path cacheFolder;

  public Artifacts(Path cacheFolder) {
    this.cacheFolder = cacheFolder.toAbsolutePath();
  }

  /**
   * Returns the jars of these artifacts and of their dependencies, in Maven's order.
   *
   * @param coordinates each as {@code group:artifact:version[:classifier]}
   */
  public List<Path> classPath(List<String> coordinates) throws IOException, InterruptedException {
    String pom = pom(coordinates);
    Path project = cacheFolder.resolve(UUID.nameUUIDFromBytes(pom.getBytes(UTF_8)).toString());
    Path answer = project.resolve("class-path.txt");
    Files.createDirectories(project);
    // Test JVMs run side by side, and none may read an answer that another is still writing.
    try (FileChannel lock = FileChannel.open(project.resolve("lock"), CREATE, WRITE)) {
      lock.lock();
      if (!Files.exists(answer) || !read(answer).stream().allMatch(Files::exists)) {
        Files.writeString(project.resolve("pom.xml"), pom);
        List<String> maven = List.of("mvn", "-B", BUILD_CLASSPATH, "-Dmdep.outputFile=" + answer);
        new Command(maven, Map.of())
            .run(project, DOWNLOAD_TIMEOUT)
            .requireSuccess("Resolving " + coordinates);
      }
      return read(answer);
    }
  }

  /** Where Maven keeps what it has fetched. */
  Path repository() throws IOException, InterruptedException {
    Path jar = classPath(List.of("org.jspecify:jspecify:1.0.1")).get(0);
    return jar.resolve("../../../../..").normalize();
  }

  /** Returns a folder that holds the contents of a published, and so unchanging, jar. */
  public Path unpacked(Path jar) throws IOException {
    Path folder = cacheFolder.resolve(jar.getFileName() + ".unpacked");
    if (!Files.exists(folder)) {
      // Moved into place only when whole, so that an interrupted run leaves nothing to be trusted.
      Path partial = Files.createTempDirectory(Files.createDirectories(cacheFolder), "unpacking");
      try (var entries = FileSystems.newFileSystem(jar);
          var walk = Files.walk(entries.getPath("/"))) {
        for (Path entry : walk.filter(Files::isRegularFile).toList()) {
          Path copy = partial.resolve(entry.getRoot().relativize(entry).toString());
          Files.createDirectories(copy.getParent());
          Files.copy(entry, copy);
        }
      }
      Files.move(partial, folder);
    }
    return folder;
  }

  static String pom(List<String> coordinates) {
    return """
    <project>
      <modelVersion>4.0.0</modelVersion>
      <groupId>dev.touchpaper</groupId>
      <artifactId>class-path</artifactId>
      <version>0</version>
      <dependencies>
    %s  </dependencies>
    </project>
    """
        .formatted(coordinates.stream().map(Artifacts::dependency).collect(joining()));
  }

  /** The element that names an artifact in a POM. */
  public static String dependency(String coordinates) {
    Matcher parts = COORDINATES.matcher(coordinates);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "Expected group:artifact:version[:classifier], but got '" + coordinates + "'");
    }
    return parts.replaceFirst(
        "    <dependency><groupId>$1</groupId><artifactId>$2</artifactId><version>$3</version>"
            + "<classifier>$4</classifier></dependency>\n");
  }

  private static List<Path> read(Path classPathFile) throws IOException {
    return Arrays.stream(Files.readString(classPathFile).strip().split(File.pathSeparator))
        .map(Path::of)
        .toList();
  }
}
