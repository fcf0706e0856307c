package dev.touchpaper.daemon.fork;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.jvm.JdkInternals;
import dev.touchpaper.core.launch.LaunchProperty;
import dev.touchpaper.core.status.Notices;
import dev.touchpaper.daemon.usage.ClassFolders;
import dev.touchpaper.daemon.usage.Fingerprints;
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
import org.junit.platform.engine.ConfigurationParameters;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.launcher.TestPlan;

/** This JVM's project, records and recorder, which the services share. */
final class Fork {
  /** They describe the JDK, the class path or this one process, which the setup has otherwise. */
  private static final Pattern OF_THIS_PROCESS =
      Pattern.compile(
          "(sun|jdk|org\\.gradle|surefire|jna)\\..*|java\\.(home|class\\.path|library\\.path|vm\\..*)"
              + "|os\\.version|user\\.name|localRepository");

  private static @Nullable Fork instance;

  final Passes passes;
  final UsageRecorder usage;
  final String setup;

  /** Why each class that has been found is to run; empty for one that is skipped. */
  final Map<String, Optional<String>> reasons = new ConcurrentHashMap<>();

  /** While it is set, any other plan is a test's own. */
  volatile @Nullable TestPlan running;

  private final String module;

  private Fork(Path project, ConfigurationParameters parameters) throws IOException {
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
    digest.add(parameters); // Only its text lists those that the build has passed.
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

  /** Called before any engine looks for tests, since that can run their code. */
  static synchronized void open(ConfigurationParameters parameters) {
    if (instance == null) {
      try {
        instance = new Fork(Path.of(LaunchProperty.SELECTING.value().orElseThrow()), parameters);
      } catch (IOException e) {
        Notices.print("no test is skipped: " + e);
      }
    }
  }

  static synchronized Optional<Fork> get() {
    return Optional.ofNullable(instance);
  }

  String idOf(String className) {
    return "fork " + module + "/" + className;
  }

  static Optional<String> classOf(Optional<TestSource> source) {
    return source
        .filter(ClassSource.class::isInstance)
        .map(each -> ((ClassSource) each).getClassName());
  }
}
