package dev.touchpaper.engine.agent;

import dev.touchpaper.core.files.CodeSources;
import dev.touchpaper.engine.frameworks.RunningTests;
import dev.touchpaper.engine.recording.EventLog;
import dev.touchpaper.engine.weave.FrameworkPatches;
import dev.touchpaper.engine.weave.Overlay;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Patches the test frameworks of a JVM that records, wherever its Spark is patched. */
final class FrameworkInstall implements ClassFileTransformer {
  private final FrameworkPatches patches;

  private FrameworkInstall(FrameworkPatches patches) {
    this.patches = patches;
  }

  static void start(ClassLoader system, Instrumentation instrumentation) {
    EventLog.jvmStarted();
    if (Overlay.hasSpark(system)) {
      into(system);
      return;
    }
    try {
      instrumentation.addTransformer(new FrameworkInstall(new FrameworkPatches()));
    } catch (IOException | RuntimeException e) {
      problem(e);
    }
  }

  static void into(ClassLoader loader) {
    try {
      for (Map.Entry<String, byte[]> patched : new FrameworkPatches().weave(loader).entrySet()) {
        define(patched.getKey(), patched.getValue(), loader);
      }
    } catch (IOException | RuntimeException e) {
      problem(e);
    }
  }

  /**
   * Not by {@link Definitions#define}: to ask if a class is loaded is to load it, if it is
   * archived.
   */
  private static void define(String name, byte[] classFile, ClassLoader loader) throws IOException {

    for (Module module : ModuleLayer.boot().modules()) {
      if (module.getPackages().contains(Definitions.packageOf(name))) {
        throw new IOException(module + " could not call the engine from the module path");
      }
    }
    Definitions.defineOne(
        name, classFile, CodeSources.fileOf(loader.getResource(name + ".class")), loader);
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      ProtectionDomain domain,
      byte[] original) {
    if (loader == null || name == null || redefined != null || !patches.targets(name)) {
      return null;
    }
    try {
      // A loader that cannot see the hooks must not get a class that calls them.
      Class.forName(RunningTests.class.getName(), false, loader);
      return patches.weave(loader).get(name);
    } catch (IOException | ClassNotFoundException e) {
      problem(e);
      return null;
    }
  }

  private static void problem(Exception cause) {
    EventLog.problem("the test framework could not be patched: " + cause);
  }
}
