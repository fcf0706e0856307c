package dev.touchpaper.engine.shortcuts.compileonce;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/** Holds one compilation's classes. It looks at those first, which spares a search of every jar. */
final class GeneratedLoader extends ClassLoader {
  private final Map<String, byte[]> classFiles;

  GeneratedLoader(Map<String, byte[]> classFiles, ClassLoader parent) {
    super(parent);
    this.classFiles = classFiles;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    return classFiles.containsKey(name) ? loadOwn(name) : getParent().loadClass(name);
  }

  synchronized Class<?> loadOwn(String name) {
    Class<?> loaded = findLoadedClass(name);
    byte[] classFile = requireNonNull(classFiles.get(name));
    return loaded != null ? loaded : defineClass(name, classFile, 0, classFile.length);
  }
}
