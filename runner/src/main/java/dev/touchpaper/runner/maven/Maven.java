package dev.touchpaper.runner.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.touchpaper.engine.cache.Key;
import dev.touchpaper.engine.support.ChildProcess;
import dev.touchpaper.engine.support.Folders;
import dev.touchpaper.runner.files.Stamps;
import dev.touchpaper.runner.pool.WorkerSpec;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The user's Maven, for one project. */
public record Maven(Path project, List<String> arguments) {
  private static final Pattern VARIABLE = Pattern.compile("\\benv\\.(\\w+)");
  private static final int LINES_OF_LOG = 40;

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

  /** Does all of {@code mvn test} but the tests, and returns its goals in serialized form. */
  byte[] buildAndRecord() throws IOException {
    Path folder = Files.createTempDirectory("touchpaper");
    try {
      Path goals = folder.resolve("goals");
      Path log = folder.resolve("log");
      List<String> command = command();
      command.add("-Dmaven.ext.class.path=" + WorkerSpec.runnerJar());
      command.add("-D" + MojoRun.FILE_PROPERTY + "=" + goals);
      ProcessBuilder maven = new ProcessBuilder(command).directory(project.toFile());
      // It is over long before the optimizing compiler could pay for itself.
      maven.environment().putIfAbsent("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");
      if (ChildProcess.runLogged(maven, log) != 0) {
        throw new IOException("Maven could not build the project:\n" + errorsIn(log));
      }
      if (!Files.exists(goals)) {
        throw new IOException("the project in " + project + " has nothing to build or test");
      }
      return Files.readAllBytes(goals);
    } finally {
      Folders.delete(folder);
    }
  }

  private static String errorsIn(Path log) throws IOException {
    List<String> lines =
        new String(Files.readAllBytes(log), Charset.defaultCharset()).lines().toList();
    List<String> errors = lines.stream().filter(line -> line.contains("ERROR")).toList();
    return errors.isEmpty()
        ? String.join("\n", lines.subList(Math.max(0, lines.size() - LINES_OF_LOG), lines.size()))
        : errors.stream().limit(LINES_OF_LOG).collect(joining("\n"));
  }

  /** A digest of what Maven reads to decide what to do. */
  String fingerprint(List<Path> poms) throws IOException {
    Key key = new Key().add(command()).add(Stamps.of(WorkerSpec.runnerJar()));
    List<Path> files = new ArrayList<>(poms);
    files.addAll(Folders.filesUnder(project.resolve(".mvn"), folder -> false).keySet());
    files.add(Path.of(System.getProperty("user.home"), ".m2", "settings.xml"));
    Set<String> variables = new TreeSet<>(List.of("JAVA_HOME", "MAVEN_ARGS", "MAVEN_OPTS"));
    for (Path file : files) {
      String text = Files.exists(file) ? Files.readString(file, ISO_8859_1) : "";
      key.add(text);
      VARIABLE.matcher(text).results().forEach(name -> variables.add(name.group(1)));
    }
    variables.forEach(name -> key.add(Optional.ofNullable(System.getenv(name))));
    return key.add(System.getProperty("java.home")).toString();
  }
}
