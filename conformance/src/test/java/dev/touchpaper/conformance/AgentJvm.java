package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.*;
import static java.util.stream.Collectors.joining;

import dev.touchpaper.conformance.probes.Surroundings;
import dev.touchpaper.core.jvm.JavaLauncher;
import dev.touchpaper.harness.Command;
import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.SparkLine;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Command lines of JVMs that have the agent, Spark and the probes, and a cache in one folder. */
final class AgentJvm {
  private final Path folder;
  private final List<Path> classPath = new ArrayList<>(List.of(BENCH.target().resolve("classes")));

  AgentJvm(Path folder) throws IOException, InterruptedException {
    this.folder = folder;
    classPath.addAll(
        BENCH.artifacts().classPath(List.of(SparkLine.NEWEST.coordinates("spark-sql"))));
  }

  /** The same JVM without the agent. */
  static List<String> plain(List<String> line) {
    return line.stream().filter(word -> !word.startsWith("-javaagent:")).toList();
  }

  List<String> line(List<String> flags, Class<?> main, String... arguments) {
    List<String> line = java(flags);
    line.add("-cp");
    line.add(classPath.stream().map(Path::toString).collect(joining(File.pathSeparator)));
    line.add(main.getName());
    line.addAll(List.of(arguments));
    return line;
  }

  List<String> asking(List<String> flags, String... questions) {
    return line(flags, Surroundings.class, questions);
  }

  List<String> forkAsking(String... questions) throws IOException {
    List<String> line = java(List.of());
    line.addAll(List.of("-jar", booterJar(folder, Surroundings.class, classPath).toString()));
    line.addAll(List.of(questions));
    return line;
  }

  /** What Surefire starts a fork from: a jar that is a manifest and no more. */
  static Path booterJar(Path folder, Class<?> main, List<Path> classPath) throws IOException {
    Manifest manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.put(Attributes.Name.MAIN_CLASS, main.getName());
    attributes.put(
        Attributes.Name.CLASS_PATH,
        classPath.stream().map(entry -> entry.toUri().toString()).collect(joining(" ")));
    Path jar = Files.createTempFile(folder, "surefirebooter", ".jar");
    try (OutputStream out = Files.newOutputStream(jar)) {
      new JarOutputStream(out, manifest).close();
    }
    return jar;
  }

  private List<String> java(List<String> flags) {
    List<String> line = new ArrayList<>(List.of(JavaLauncher.executable()));
    line.add("-javaagent:" + BENCH.engineJar() + "=cache=" + folder.resolve("cache"));
    line.add(OWN_ARCHIVE);
    line.addAll(flags);
    return line;
  }

  /** Returns its standard output. */
  String run(List<String> line) throws Exception {
    Execution run =
        new Command(line, Map.of("LC_ALL", "C.UTF-8")).run(folder.resolve("project"), TIMEOUT);
    run.requireSuccess("The JVM");
    return stdout(run);
  }

  /** Runs a line of {@code sh}, in which {@code "$@"} is the command. */
  String runIn(String script, List<String> command) throws Exception {
    List<String> line = new ArrayList<>(List.of("sh", "-c", script, "sh"));
    line.addAll(command);
    return run(line);
  }

  Process start(List<String> line) throws IOException {
    return new ProcessBuilder(line)
        .directory(Files.createDirectories(folder.resolve("project")).toFile())
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
  }
}
