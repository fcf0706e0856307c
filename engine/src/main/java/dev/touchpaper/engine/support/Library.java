package dev.touchpaper.engine.support;

import java.nio.file.Path;
import java.util.List;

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
          String origin = Origin.of(type).map(Path::toString).orElse("");
          return origin.endsWith(".jar")
              && !origin.endsWith("-tests.jar")
              && PACKAGES.stream().anyMatch(type.getName()::startsWith);
        }
      };

  private Library() {}

  public static boolean contains(Class<?> type) {
    return CONTAINS.get(type);
  }
}
