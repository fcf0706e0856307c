package dev.touchpaper.engine.support;

import dev.touchpaper.core.files.CodeSources;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Tells the classes of the JDK, Scala, Spark and Hadoop, whose habits are known, from the user's.
 */
public final class Library {
  private static final List<String> PACKAGES =
      List.of("scala.", "org.apache.spark.", "org.sparkproject.", "org.apache.hadoop.");

  @SuppressWarnings("ReferenceEquality") // Class loaders are compared by identity.
  private static final ClassValue<Boolean> CONTAINS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          if (type.isArray()) {
            return contains(type.getComponentType());
          }
          ClassLoader loader = type.getClassLoader();
          if (loader == null || loader == ClassLoader.getPlatformClassLoader()) {
            return true;
          }
          // Users put classes into Spark's packages too, and so do Spark's own tests.
          String origin = CodeSources.of(type).map(Path::toString).orElse("");
          return origin.endsWith(".jar")
              && !origin.endsWith("-tests.jar")
              && PACKAGES.stream().anyMatch(type.getName()::startsWith);
        }
      };

  private static final Pattern SPARK_JAR =
      Pattern.compile("spark-(core|catalyst|sql|sql-api|hive)_2\\.1[23]-\\d.*\\.jar");

  private static final ClassValue<Boolean> IS_STOCK =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return contains(type)
              && (!type.getName().startsWith("org.apache.spark.")
                  || CodeSources.of(type).filter(Library::isSparks).isPresent());
        }
      };

  private Library() {}

  /**
   * Whether a class comes with Spark itself. Delta Lake and Iceberg keep their rules in Spark's
   * packages, so the jar has to tell.
   */
  public static boolean isStock(Class<?> type) {
    return IS_STOCK.get(type);
  }

  /** A class that the engine has patched comes from the overlay, in the cache. */
  private static boolean isSparks(Path jar) {
    String name = String.valueOf(jar.getFileName());
    return SPARK_JAR.matcher(name).matches() || jar.endsWith(Path.of("overlays", name));
  }

  public static boolean contains(Class<?> type) {
    return CONTAINS.get(type);
  }
}
