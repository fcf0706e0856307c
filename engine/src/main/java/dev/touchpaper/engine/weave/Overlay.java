package dev.touchpaper.engine.weave;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.files.CodeSources;
import dev.touchpaper.core.launch.AgentEnvironment;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.core.status.Notices;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The patched classes of one Spark. They are woven once, and kept in the cache as a jar.
 *
 * @param classes class files by internal name
 * @param jar where they are kept, or null if the cache cannot take them
 */
public record Overlay(Map<String, byte[]> classes, @Nullable Path jar) {
  /** The class that tells a class path with Spark from one without. */
  public static final String SPARK_CONTEXT = "org/apache/spark/SparkContext";

  public static boolean hasSpark(ClassLoader loader) {
    return loader.getResource(SPARK_CONTEXT + ".class") != null;
  }

  /** The overlay for a loader's Spark, or nothing after a line that says why there is none. */
  public static Optional<Overlay> of(ClassLoader loader) {
    try {
      return Optional.of(loadOrWeave(loader));
    } catch (Mismatch e) {
      Notices.plainSpark(String.valueOf(e.getMessage()));
    } catch (IOException | RuntimeException e) {
      Notices.plainSpark("its classes could not be patched: " + e);
    }
    return Optional.empty();
  }

  private static Overlay loadOrWeave(ClassLoader loader) throws IOException, Mismatch {
    SparkVersion spark = SparkVersion.in(loader);
    Set<Shortcut> shortcuts = Settings.ofThisJvm().shortcuts();
    if (!shortcuts.isEmpty()) {
      // It is switched off inside its hooks, so that runs with and without it share one archive.
      shortcuts.add(Shortcut.RESULT_CACHE);
    }
    List<Patch> patches = Patch.of(shortcuts);
    Map<String, Path> origins = new TreeMap<>();
    for (Patch patch : patches) {
      for (String name : patch.targetClasses()) {
        URL original = loader.getResource(name + ".class");
        if (original != null) {
          origins.put(name, CodeSources.fileOf(original));
        }
      }
    }
    Set<Path> sources = new TreeSet<>(origins.values());
    sources.add(AgentEnvironment.engineJar());
    CacheFolder cache = CacheFolder.ofThisJvm();
    Path jar = cache.resolve("overlays", new Key().add(shortcuts).addStamps(sources) + ".jar");
    cache.purgeUnencrypted();
    Map<String, byte[]> classes = OverlayJar.read(jar);
    if (classes != null) {
      return new Overlay(classes, jar);
    }
    for (Path source : sources) {
      if (CodeSources.sealsPackages(source)) {
        throw new Mismatch(source.getFileName() + " is sealed, so its classes cannot be replaced");
      }
    }
    classes = Weaver.weave(patches, spark, loader);
    return new Overlay(classes, cache.write(jar, OverlayJar.pack(classes, origins)) ? jar : null);
  }
}
