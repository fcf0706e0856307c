package dev.touchpaper.engine.shortcuts.compileonce;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A class that a compilation relied on.
 *
 * @param constants the names of its constants that the source may have inlined
 * @param fingerprint the class and those constants, as they were
 */
record Dependency(String className, List<String> constants, String fingerprint) {

  /** The class that the loader has by this name, or null unless it is as it was. */
  @Nullable Class<?> resolveIn(ClassLoader loader) {
    try {
      Class<?> type = loader.loadClass(className);
      return Fingerprint.of(type).with(constants).equals(fingerprint) ? type : null;
    } catch (ClassNotFoundException | LinkageError e) {
      return null;
    }
  }
}
