package dev.touchpaper.build.maven;

import static java.util.stream.Collectors.joining;

import dev.touchpaper.core.files.CodeSources;
import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.jvm.ChildProcess;
import dev.touchpaper.core.settings.Secrets;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The user's Maven, for one project. */
record Maven(Path project, List<String> arguments) {
  private static final String EXTENSIONS = "-Dmaven.ext.class.path=";
  private static final int LINES_OF_LOG = 40;

  /** This module's jar, which has the extension that records a build. */
  static Path extensionJar() {
    return CodeSources.of(Maven.class).orElseThrow();
  }

  /** Its wrapper, if the project has one. */
  List<String> command() {
    String suffix = File.separatorChar == '\\' ? ".cmd" : "";
    Path wrapper = project.resolve("mvnw" + suffix);
    List<String> command =
        new ArrayList<>(
            List.of(Files.isExecutable(wrapper) ? wrapper.toString() : "mvn" + suffix, "-B"));
    command.addAll(arguments);
    command.add("test");
    return command;
  }

  /** Does all of {@code mvn test} but the tests, and records it. */
  Recording buildAndRecord() throws IOException {
    Path folder = Files.createTempDirectory("touchpaper");
    try {
      Path goals = folder.resolve("goals");
      Path log = folder.resolve("log");
      List<String> command = command();
      String extensions =
          arguments.stream()
              .filter(argument -> argument.startsWith(EXTENSIONS))
              .findFirst()
              .map(users -> users + File.pathSeparator)
              .orElse(EXTENSIONS);
      command.add(extensions + extensionJar());
      command.add("-D" + Recording.FILE_PROPERTY + "=" + goals);
      ProcessBuilder maven = new ProcessBuilder(command).directory(project.toFile());
      // It is over long before C2 could pay for itself.
      maven.environment().putIfAbsent("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");
      if (ChildProcess.runLogged(maven, log) != 0) {
        throw new IOException(
            "Maven could not build the project:\n" + secrets().hide(errorsIn(log)));
      }
      if (!Files.exists(goals)) {
        throw new IOException("the project in " + project + " has nothing to build or test");
      }
      return Recording.of(Files.readAllBytes(goals));
    } finally {
      Folders.delete(folder);
    }
  }

  /** Maven quotes URLs and the values of properties in its errors. */
  private Secrets secrets() {
    List<String> words = new ArrayList<>(arguments);
    System.getenv().forEach((name, value) -> words.add(name + "=" + value));
    return Secrets.in(words);
  }

  private static String errorsIn(Path log) throws IOException {
    List<String> lines =
        new String(Files.readAllBytes(log), Charset.defaultCharset()).lines().toList();
    List<String> errors = lines.stream().filter(line -> line.contains("ERROR")).toList();
    return errors.isEmpty()
        ? String.join("\n", lines.subList(Math.max(0, lines.size() - LINES_OF_LOG), lines.size()))
        : errors.stream().limit(LINES_OF_LOG).collect(joining("\n"));
  }
}
