package dev.touchpaper.engine.weave;

import dev.touchpaper.core.files.CodeSources;
import java.io.IOException;
import java.net.URL;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** The classes that a loader would load, read without loading them. */
final class ClassFiles {
  private final ClassLoader loader;
  private final Map<String, Optional<ClassNode>> outlines = new HashMap<>();

  ClassFiles(ClassLoader loader) {
    this.loader = loader;
  }

  /** The class with its code, or null if there is no such class. */
  @Nullable ClassNode read(String internalName) throws IOException {
    return read(internalName, ClassReader.EXPAND_FRAMES);
  }

  /** The class without its code, or null if there is no such class. */
  @Nullable ClassNode outline(String internalName) throws IOException {
    Optional<ClassNode> outline = outlines.get(internalName);
    if (outline == null) {
      outline = Optional.ofNullable(read(internalName, ClassReader.SKIP_CODE));
      outlines.put(internalName, outline);
    }
    return outline.orElse(null);
  }

  private @Nullable ClassNode read(String internalName, int flags) throws IOException {
    URL classFile = loader.getResource(internalName + ".class");
    return classFile == null ? null : parse(CodeSources.read(classFile), flags);
  }

  static ClassNode parse(byte[] classFile, int flags) {
    ClassNode node = new ClassNode();
    new ClassReader(classFile).accept(node, flags);
    return node;
  }

  /** Scala prefixes the name of a private member with its class's when an inner class uses it. */
  static boolean hasSourceName(String memberName, String sourceName) {
    return memberName.equals(sourceName) || memberName.endsWith("$$" + sourceName);
  }
}
