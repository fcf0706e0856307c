package dev.touchpaper.daemon.worker;

import static java.util.stream.Collectors.joining;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.files.CodeSources;
import dev.touchpaper.core.jvm.JdkInternals;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds, among the libraries that have run in this JVM, those that may have kept a test's state.
 */
final class Libraries {
  /** The parts of known libraries that keep a driver, a file's content or a session for good. */
  private static final Set<String> KEEPERS =
      Set.of(
          "org.apache.spark.sql.execution.datasources.jdbc.DriverRegistry$",
          "org.apache.spark.sql.catalyst.xml.ValidatorUtil$",
          "org.apache.spark.sql.hive.client.IsolatedClientLoader",
          "org.apache.hadoop.hive.ql.session.SessionState",
          "org.apache.hadoop.hive.ql.exec.FunctionRegistry");

  private static final int MOST_NAMED = 5;

  private Libraries() {}

  /**
   * Names them, if there are any.
   *
   * @param loader the last of the class loaders that outlast a run
   */
  @SuppressWarnings("ReferenceEquality") // Class loaders are compared by identity.
  static Optional<String> obstacle(ClassLoader loader) {
    Map<ProtectionDomain, Optional<Path>> unknownJars = new HashMap<>();
    Set<String> used = new TreeSet<>();
    ClassLoader jdk = ClassLoader.getPlatformClassLoader();
    for (ClassLoader each = loader; each != null && each != jdk; each = each.getParent()) {
      for (Class<?> type : JdkInternals.classesDefinedBy(each)) {
        Optional<Path> jar =
            unknownJars.computeIfAbsent(type.getProtectionDomain(), first -> unknownJarOf(type));
        // Fast start loads classes ahead of need, so only an initialized one has been used.
        if ((jar.isPresent() || KEEPERS.contains(type.getName()))
            && !type.isInterface()
            && JdkInternals.isInitialized(type)) {
          used.add(jar.map(file -> String.valueOf(file.getFileName())).orElse(type.getName()));
        }
      }
    }
    String names = used.stream().limit(MOST_NAMED).collect(joining(", "));
    return used.isEmpty()
        ? Optional.empty()
        : Optional.of("its tests used " + names + ", which may have kept their state");
  }

  /** The cache has the classes of Spark that the engine has patched. */
  private static Optional<Path> unknownJarOf(Class<?> type) {
    return CodeSources.of(type)
        .filter(
            jar -> !KnownLibraries.include(jar) && !jar.startsWith(CacheFolder.ofThisJvm().path()));
  }
}
