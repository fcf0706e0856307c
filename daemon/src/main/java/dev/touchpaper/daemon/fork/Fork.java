package dev.touchpaper.daemon.fork;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.jvm.JdkInternals;
import dev.touchpaper.core.launch.LaunchProperty;
import dev.touchpaper.core.status.Notices;
import dev.touchpaper.daemon.usage.ClassFolders;
import dev.touchpaper.daemon.usage.Fingerprints;
import dev.touchpaper.daemon.usage.Pass;
import dev.touchpaper.daemon.usage.Passes;
import dev.touchpaper.daemon.usage.Setup;
import dev.touchpaper.daemon.usage.UsageRecorder;
import dev.touchpaper.engine.support.Handover;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This JVM's project, records and recorder, whichever framework runs its tests. */
final class Fork {
  /** They describe the JDK, the class path or this one process, which the setup has otherwise. */
  private static final Pattern OF_THIS_PROCESS =
      Pattern.compile(
          "sun\\.(java\\.command|boot\\.library\\.path|management\\.compiler)|os\\.version"
              + "|java\\.(home|library\\.path|vm\\..*)|(java|surefire\\.\\w+)\\.class\\.path"
              + "|org\\.gradle\\.(test\\.worker|internal\\..*)|user\\.name|localRepository");

  private static @Nullable Fork instance;

  final Passes passes;
  final UsageRecorder usage;
  final String setup;

  /** Why each class that has been found is to run; empty for one that is skipped. */
  final Map<String, Optional<String>> reasons = new ConcurrentHashMap<>();

  /** While it is set, any other plan or suite is a test's own. */
  volatile boolean isRunning;

  private final String module;

  private Fork(Path project, String parameters) throws IOException {
    List<Path> classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> Path.of(entry).toAbsolutePath().normalize())
            .toList();
    List<Path> folders = classPath.stream().filter(entry -> !Files.isRegularFile(entry)).toList();
    Map<String, String> properties = new HashMap<>();
    for (String name : System.getProperties().stringPropertyNames()) {
      if (!OF_THIS_PROCESS.matcher(name).matches()) {
        properties.put(name, System.getProperty(name));
      }
    }
    Setup digest = new Setup(project, Path.of(System.getProperty("java.home")), System.getenv());
    digest.addSettings(properties);
    digest.addFlags(flagsOfTheBuild());
    digest.add(parameters);
    digest.addClassPath(classPath, ClassFolders.read(folders));
    setup = digest.digest();

    module = Folders.resourceName(project, Path.of("").toAbsolutePath());
    passes = new Passes(new Fingerprints(project, System.getenv(), CacheFolder.ofThisJvm()));
    usage =
        new UsageRecorder(
            Folders.classesIn(folders), project, classPath, properties.values(), List.of());
    usage.start();
  }

  /** Without those that fast start has added, which depend on what the cache has. */
  private static List<String> flagsOfTheBuild() {
    List<String> flags = JdkInternals.jvmArguments();
    return flags.stream()
        .limit(Handover.FLAG_COUNT.value().map(Integer::valueOf).orElse(flags.size()))
        .filter(flag -> !flag.matches("-Dorg\\.gradle\\..*"))
        .toList();
  }

  /** Called before the framework looks for tests, since that can run their code. */
  static synchronized void open(String parameters) {
    if (instance == null) {
      try {
        instance = new Fork(Path.of(LaunchProperty.SELECTING.value().orElseThrow()), parameters);
      } catch (IOException e) {
        Notices.print("no test is skipped: " + e);
      }
    }
  }

  /** Empty from inside a test, which may run tests of its own. */
  static synchronized Optional<Fork> betweenTests() {
    return Optional.ofNullable(instance).filter(fork -> !fork.isRunning);
  }

  String idOf(String className) {
    return "fork " + module + "/" + className;
  }

  /** Keeps a class's verdict. It has no uses if they are not known. */
  void record(String className, boolean passed, Pass pass) {
    try {
      if (passed) {
        passes.add(idOf(className), pass);
      } else {
        passes.setFailed(idOf(className));
      }
    } catch (IOException e) {
      Notices.print("no pass is recorded: " + e);
    }
  }
}
