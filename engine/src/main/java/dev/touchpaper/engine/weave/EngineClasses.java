package dev.touchpaper.engine.weave;

import dev.touchpaper.core.launch.AgentEnvironment;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** The engine's own class files. */
public final class EngineClasses {
  private static final String ENGINE = "dev/touchpaper/engine/";
  private static final String CORE = "dev/touchpaper/core/";

  private EngineClasses() {}

  /** The class files in a package under the engine's and its subpackages, by internal name. */
  public static Map<String, byte[]> under(String subpackage) throws IOException {
    return startingWith(ENGINE + subpackage);
  }

  /** All that hooks may need in Spark's class loader. */
  public static Map<String, byte[]> all() throws IOException {
    Map<String, byte[]> classes = startingWith(ENGINE);
    classes.putAll(startingWith(CORE));
    return classes;
  }

  private static Map<String, byte[]> startingWith(String prefix) throws IOException {
    Map<String, byte[]> classes = new TreeMap<>();
    try (JarFile jar = new JarFile(AgentEnvironment.engineJar().toFile())) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        if (name.startsWith(prefix) && name.endsWith(".class")) {
          classes.put(
              name.substring(0, name.length() - ".class".length()),
              jar.getInputStream(entry).readAllBytes());
        }
      }
    }
    return classes;
  }
}
