package dev.touchpaper.daemon.usage;

import dev.touchpaper.core.jvm.JdkInternals;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Records the {@link Dependencies} of the test classes that this JVM runs. */
public final class UsageRecorder {
  private final Scope scope;
  private final Dependencies dependencies;
  private Accesses accesses = new Accesses();

  /**
   * @param classes the project's, by internal name
   * @param properties the values of those that the build has set, beside the JVM's flags
   * @param ignored what the caller itself uses as the tests run
   */
  public UsageRecorder(
      Map<String, Path> classes,
      Path project,
      List<Path> classPath,
      Collection<String> properties,
      List<Path> ignored) {
    scope = new Scope(classes, project, classPath, ignored);
    List<String> values = new ArrayList<>(properties);
    JdkInternals.jvmArguments().stream()
        .filter(flag -> flag.startsWith("-D"))
        .forEach(flag -> values.add(flag.substring(flag.indexOf('=') + 1)));
    dependencies =
        new Dependencies(new ClassGraph(classes), project, values, System.currentTimeMillis());
  }

  /** To be called on the thread that runs the tests. */
  public void start() {
    accesses = new Accesses();
    AccessLog.start(scope, accesses, key -> {});
  }

  /** Ends a stretch in which tests were looked for, and so may have been loaded, but none ran. */
  public void finishDiscovery(Collection<String> testClasses) throws IOException {
    AccessLog.stop();
    Accesses loaded = new Accesses();
    accesses.units().clear();
    for (Class<?> type : projectClassesLoaded()) {
      loaded.units().add(internalName(type.getName()));
      // A framework loads every class to see if it is a test, and runs nothing of most.
      if (JdkInternals.isInitialized(type)) {
        accesses.units().add(internalName(type.getName()));
      }
    }
    dependencies.share(loaded.units(), loaded);
    List<String> tests =
        testClasses.stream()
            .map(UsageRecorder::internalName)
            .filter(scope.projectClasses::containsKey)
            .toList();
    dependencies.share(tests, accesses);
  }

  /** Those that the system class loader has. */
  public List<Class<?>> projectClassesLoaded() {
    return JdkInternals.classesDefinedBy(ClassLoader.getSystemClassLoader()).stream()
        .filter(type -> scope.projectClasses.containsKey(internalName(type.getName())))
        .toList();
  }

  /** Returns the fingerprint of each dependency, or none if they are not known. */
  public Map<String, String> finish(List<String> testClasses) {
    AccessLog.stop();
    List<String> tests = testClasses.stream().map(UsageRecorder::internalName).toList();
    try {
      return JdkHooks.areInstalled() && scope.projectClasses.keySet().containsAll(tests)
          ? dependencies.of(tests, accesses)
          : Map.of();
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException beingRebuilt) {
      return Map.of();
    }
  }

  private static String internalName(String className) {
    return className.replace('.', '/');
  }
}
