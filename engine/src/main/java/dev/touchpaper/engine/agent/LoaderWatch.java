package dev.touchpaper.engine.agent;

import dev.touchpaper.core.jvm.JdkInternals;
import dev.touchpaper.core.status.Notices;
import dev.touchpaper.engine.weave.EngineClasses;
import dev.touchpaper.engine.weave.Overlay;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Installs the engine in any class loader that turns out to hold Spark, for builds that keep Spark
 * off the system class path. Each such loader gets its own copy of the engine's classes, since the
 * hooks must link against its Spark.
 */
final class LoaderWatch implements ClassFileTransformer {
  private final Map<ClassLoader, Map<String, byte[]>> patchedClasses = new WeakHashMap<>();

  /**
   * Whether a watch, which lives in another copy of the engine, has patched this loader's Spark.
   */
  static boolean serves(ClassLoader loader) {
    return JdkInternals.hasLoaded(loader, "dev.touchpaper.engine.context.ContextHooks");
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      ProtectionDomain domain,
      byte[] original) {
    if (loader == null || name == null || redefined != null) {
      return null;
    }
    if (!name.startsWith("org/apache/spark/") && !name.startsWith("org/apache/hadoop/")) {
      return null;
    }
    return patched(loader, name);
  }

  private synchronized byte @Nullable [] patched(ClassLoader loader, String name) {
    Map<String, byte[]> classes = patchedClasses.get(loader);
    if (classes == null) {
      classes = Map.of();
      if (Overlay.hasSpark(loader)
          && (loader.getParent() == null || !Overlay.hasSpark(loader.getParent()))) {
        DirectInstall.prepareJvm();
        classes = Overlay.of(loader).map(Overlay::classes).orElse(classes);
      }
      patchedClasses.put(loader, classes);
    }
    // No earlier than this: the class being loaded could be a supertype of one of the engine's.
    if (classes.containsKey(name) && !serves(loader)) {
      try {
        Definitions.define(EngineClasses.all(), loader);
        DirectInstall.linkLambdas();
      } catch (IOException | RuntimeException e) {
        Notices.plainSpark("the engine could not be loaded beside it: " + e);
        patchedClasses.put(loader, Map.of());
        return null;
      }
    }
    return classes.get(name);
  }
}
