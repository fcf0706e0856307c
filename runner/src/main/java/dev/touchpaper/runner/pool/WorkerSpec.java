package dev.touchpaper.runner.pool;

import static java.util.stream.Collectors.joining;

import dev.touchpaper.engine.agent.AgentEnvironment;
import dev.touchpaper.engine.cache.Key;
import dev.touchpaper.engine.context.PythonGateway;
import dev.touchpaper.engine.start.ArgumentFile;
import dev.touchpaper.engine.support.Origin;
import dev.touchpaper.engine.support.Siblings;
import dev.touchpaper.engine.weave.EngineClasses;
import dev.touchpaper.runner.files.Stamps;
import dev.touchpaper.runner.protocol.WorkerFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * How to start a worker. One that is running serves any spec with the same {@link #key}.
 *
 * @param name what it is for, in words; it replaces idle workers of this name and another key
 * @param sparkSubmit the command that PySpark starts its JVM with, or empty to start Java itself
 * @param libraries its own class path or, with spark-submit, the files that the command names
 * @param basis whatever else it must be replaced for, if that changes
 * @param resident whether it stays for later runs
 */
public record WorkerSpec(
    String name,
    Path javaHome,
    List<String> sparkSubmit,
    List<String> flags,
    List<Path> libraries,
    Path directory,
    Map<String, String> environment,
    String basis,
    boolean resident) {
  /** A shell changes these as it goes. */
  private static final Set<String> SHELL_VARIABLES = Set.of("_", "OLDPWD", "PWD", "SHLVL");

  private static final String ONE_LOGGER_CONTEXT =
      "org.apache.logging.log4j.core.selector.BasicContextSelector";

  public static Path runnerJar() {
    return Origin.of(WorkerSpec.class).orElseThrow();
  }

  /** This process's environment, as a worker inherits it. */
  public static Map<String, String> inheritedEnvironment() {
    Map<String, String> environment = new TreeMap<>(System.getenv());
    environment.keySet().removeAll(SHELL_VARIABLES);
    return environment;
  }

  String key() {
    List<Path> files = new ArrayList<>(libraries);
    files.addAll(List.of(javaHome.resolve("lib/modules"), runnerJar(), EngineClasses.jar()));
    return new Key()
        .add(sparkSubmit)
        .add(flags)
        .add(libraries)
        .add(Stamps.of(files))
        .add(directory)
        .add(identityOf(directory))
        .add(new TreeMap<>(environment))
        .add(basis)
        .add(resident)
        .toString();
  }

  /** A folder that was deleted and made again is not the one that a running JVM is in. */
  private static String identityOf(Path folder) {
    try {
      return String.valueOf(Files.readAttributes(folder, BasicFileAttributes.class).fileKey());
    } catch (IOException e) {
      return "";
    }
  }

  /** Its JVM's command. The options go in a file, since a class path can be too long for a line. */
  ProcessBuilder command(WorkerFolder folder) throws IOException {
    List<String> program =
        List.of(
            "dev.touchpaper.runner.worker.Worker",
            folder.path().toString(),
            name,
            String.valueOf(resident));
    List<String> options =
        new ArrayList<>(List.of("-D" + Siblings.PRIVATE_FOLDER_PROPERTY + "=" + folder.scratch()));
    if (resident && sparkSubmit.isEmpty()) {
      // Log4j would give the project's class loader other loggers than the libraries have.
      options.add("-DLog4jContextSelector=" + ONE_LOGGER_CONTEXT);
    }
    options.addAll(flags);
    Path optionsFile = folder.options();
    ProcessBuilder command = new ProcessBuilder(new ArrayList<>(sparkSubmit));
    command.environment().clear();
    command.environment().putAll(environment);
    if (sparkSubmit.isEmpty()) {
      List<Path> classPath = new ArrayList<>(libraries);
      classPath.addAll(List.of(runnerJar(), EngineClasses.jar()));
      options.add("-cp");
      options.add(classPath.stream().map(Path::toString).collect(joining(File.pathSeparator)));
      command.command().add(javaHome.resolve("bin/java").toString());
      command.command().add(ArgumentFile.write(optionsFile, options));
      command.command().addAll(program);
    } else {
      Path host =
          Files.writeString(
              folder.path().resolve("host"), runnerJar() + "\n" + String.join("\n", program));
      options.add("-D" + PythonGateway.HOST_PROPERTY + "=" + host);
      String argument = AgentEnvironment.quoted(ArgumentFile.write(optionsFile, options));
      command
          .environment()
          .merge("SPARK_SUBMIT_OPTS", argument, (users, ours) -> users + " " + ours);
    }
    return command
        .directory(Files.createDirectories(directory).toFile())
        .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.out().toFile()))
        .redirectError(ProcessBuilder.Redirect.appendTo(folder.err().toFile()));
  }
}
