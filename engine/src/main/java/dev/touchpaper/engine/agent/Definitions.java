package dev.touchpaper.engine.agent;

import dev.touchpaper.core.files.CodeSources;
import dev.touchpaper.core.jvm.JdkInternals;
import dev.touchpaper.core.launch.AgentEnvironment;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;

/** Defines a set of classes in a loader, so that it never looks for them elsewhere. */
final class Definitions {
  private final Map<String, byte[]> pending;
  private final ClassLoader loader;
  private final Set<String> visited = new HashSet<>();

  private Definitions(Map<String, byte[]> classes, ClassLoader loader) {
    this.pending = classes;
    this.loader = loader;
  }

  static void define(Map<String, byte[]> classes, ClassLoader loader) throws IOException {
    Definitions definitions = new Definitions(classes, loader);
    for (String name : classes.keySet()) {
      definitions.visit(name);
    }
  }

  /** Supertypes go first, since defining a class loads them, and would load the originals. */
  private void visit(String name) throws IOException {
    if (name.startsWith("java/") || name.startsWith("scala/") || !visited.add(name)) {
      return;
    }
    URL original = loader.getResource(name + ".class");
    byte[] classFile = pending.get(name);
    ClassReader header;
    if (classFile != null) {
      header = new ClassReader(classFile);
    } else if (original != null) {
      header = new ClassReader(CodeSources.read(original));
    } else {
      return;
    }
    visit(header.getSuperName());
    for (String implemented : header.getInterfaces()) {
      visit(implemented);
    }
    String binaryName = name.replace('/', '.');
    if (classFile != null && !JdkInternals.hasLoaded(loader, binaryName)) {
      defineOne(
          name,
          classFile,
          original == null ? AgentEnvironment.engineJar() : CodeSources.fileOf(original),
          loader);
    }
  }

  /** Gives the class the package and the code source that it would have had from its own jar. */
  static void defineOne(String name, byte[] classFile, Path origin, ClassLoader loader)
      throws IOException {
    String packageName = packageOf(name);
    if (loader.getDefinedPackage(packageName) == null) {
      JdkInternals.definePackage(loader, packageName, CodeSources.manifestOf(origin));
    }
    CodeSource source = new CodeSource(origin.toUri().toURL(), (CodeSigner[]) null);
    JdkInternals.define(
        loader,
        name.replace('/', '.'),
        classFile,
        new ProtectionDomain(source, null, loader, null));
  }

  static String packageOf(String internalName) {
    return internalName.substring(0, internalName.lastIndexOf('/')).replace('/', '.');
  }
}
