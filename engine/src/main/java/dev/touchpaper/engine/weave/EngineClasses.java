package dev.touchpaper.engine.weave;

import dev.touchpaper.engine.support.Origin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** The engine's own class files. */
public final class EngineClasses {
  private static final String ENGINE = "dev/touchpaper/engine/";

  private EngineClasses() {}

  public static Path jar() {
    return Origin.of(EngineClasses.class).orElseThrow();
  }

  /** The class files in a package under the engine's and its subpackages, by internal name. */
  public static Map<String, byte[]> under(String subpackage) throws IOException {
    Map<String, byte[]> classes = new TreeMap<>();
    try (JarFile jar = new JarFile(jar().toFile())) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        if (name.startsWith(ENGINE + subpackage) && name.endsWith(".class")) {
          classes.put(
              name.substring(0, name.length() - ".class".length()),
              jar.getInputStream(entry).readAllBytes());
        }
      }
    }
    return classes;
  }
}
