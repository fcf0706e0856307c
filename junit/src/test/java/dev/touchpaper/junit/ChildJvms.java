package dev.touchpaper.junit;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;

/** Starts Spark's daemons from this JVM's jars, on loopback, and stops them again. */
final class ChildJvms implements AutoCloseable {
  static final String HOST = "127.0.0.1";

  private final Path home;
  private final List<Process> processes = new ArrayList<>();

  ChildJvms(Path home) {
    this.home = home;
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** The test class path, less the entries whose file names match. */
  static List<String> classPathWithout(String names) {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .filter(entry -> !entry.isEmpty() && !new File(entry).getName().matches(names))
        .toList();
  }

  /** What a cluster has: Spark, and nothing of the project's. */
  static List<String> sparkJars() {
    return classPathWithout(
        "(test-)?classes|(touchpaper|junit|assertj|surefire|spark-connect-(client|shims)).*");
  }

  /** Lays out as much of a Spark installation as a worker needs to launch executors. */
  void installSpark() throws IOException {
    Path jars = Files.createDirectories(home.resolve("jars"));
    for (String jar : sparkJars()) {
      Path link = jars.resolve(Path.of(jar).getFileName());
      if (!Files.exists(link)) {
        Files.createSymbolicLink(link, Path.of(jar));
      }
    }
    Files.createFile(home.resolve("RELEASE"));
  }

  Process start(String name, List<String> classPath, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-XX:TieredStopAtLevel=1");
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(home.resolve(name + ".log").toFile());
    builder.environment().put("CLASSPATH", String.join(File.pathSeparator, classPath));
    builder.environment().put("SPARK_HOME", home.toString());
    builder.environment().put("SPARK_LOCAL_IP", HOST);
    builder
        .environment()
        .put(
            "SPARK_SCALA_VERSION",
            scala.util.Properties.versionNumberString().replaceFirst("\\.\\d+$", ""));
    Process process = builder.start();
    processes.add(process);
    return process;
  }

  /** Starts a daemon, and waits until its log says that it is ready. */
  void startDaemon(String name, String ready, String arguments) throws Exception {
    String all = JavaModuleOptions.defaultModuleOptions() + " " + arguments;
    Process daemon = start(name, sparkJars(), all.split(" +", -1));
    Instant deadline = Instant.now().plus(Duration.ofMinutes(3));
    while (!log(name).contains(ready)) {
      if (daemon.waitFor(100, TimeUnit.MILLISECONDS) || Instant.now().isAfter(deadline)) {
        throw new AssertionError("The %s did not start:%n%s".formatted(name, log(name)));
      }
    }
  }

  String log(String name) throws IOException {
    return Files.readString(home.resolve(name + ".log"), StandardCharsets.ISO_8859_1);
  }

  @Override
  public void close() {
    List<ProcessHandle> all =
        processes.stream()
            .flatMap(p -> Stream.concat(Stream.of(p.toHandle()), p.descendants()))
            .toList();
    all.forEach(ProcessHandle::destroyForcibly);
    processes.forEach(process -> process.onExit().join());
  }
}
