package dev.touchpaper.daemon.pool;

import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.files.CodeSources;
import dev.touchpaper.core.files.Stamps;
import dev.touchpaper.core.jvm.ArgumentFile;
import dev.touchpaper.core.jvm.JavaLauncher;
import dev.touchpaper.core.launch.AgentEnvironment;
import dev.touchpaper.core.launch.LaunchProperty;
import dev.touchpaper.daemon.protocol.WorkerFolder;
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
 * @param warm whether it stays for later runs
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
    boolean warm) {
  /** For a JVM that stays. Caches refer softly to earlier runs' classes, by default for minutes. */
  public static final List<String> WARM_FLAGS =
      List.of(LaunchProperty.WARM.flag(true), "-XX:SoftRefLRUPolicyMSPerMB=5");

  /** A shell changes these as it goes. */
  private static final Set<String> SHELL_VARIABLES = Set.of("_", "OLDPWD", "PWD", "SHLVL");

  private static final String ONE_LOGGER_CONTEXT =
      "org.apache.logging.log4j.core.selector.BasicContextSelector";

  public static Path daemonJar() {
    return CodeSources.of(WorkerSpec.class).orElseThrow();
  }

  /** This process's environment, as a worker inherits it. */
  public static Map<String, String> inheritedEnvironment() {
    Map<String, String> environment = new TreeMap<>(System.getenv());
    environment.keySet().removeAll(SHELL_VARIABLES);
    return environment;
  }

  String key() {
    List<Path> files = new ArrayList<>(libraries);
    files.addAll(
        List.of(javaHome.resolve("lib/modules"), daemonJar(), AgentEnvironment.engineJar()));
    return new Key()
        .add(sparkSubmit)
        .add(flags)
        .add(libraries)
        .add(Stamps.of(files))
        .add(directory)
        .add(identityOf(directory))
        .add(new TreeMap<>(environment))
        .add(basis)
        .add(warm)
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
            "dev.touchpaper.daemon.worker.Worker",
            folder.path().toString(),
            name,
            String.valueOf(warm));
    List<String> options =
        new ArrayList<>(List.of(LaunchProperty.PRIVATE_FOLDER.flag(folder.scratch())));
    if (warm && sparkSubmit.isEmpty()) {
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
      classPath.addAll(List.of(daemonJar(), AgentEnvironment.engineJar()));
      options.add("-cp");
      options.add(JavaLauncher.classPath(classPath));
      command.command().add(JavaLauncher.executable(javaHome));
      command.command().add(ArgumentFile.write(optionsFile, options));
      command.command().addAll(program);
    } else {
      Path host =
          Files.writeString(
              folder.path().resolve("host"), daemonJar() + "\n" + String.join("\n", program));
      options.add(LaunchProperty.GATEWAY_HOST.flag(host));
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
