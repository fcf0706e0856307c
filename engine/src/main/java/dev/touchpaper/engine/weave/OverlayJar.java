package dev.touchpaper.engine.weave;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.files.CodeSources;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The file form of an {@link Overlay}. */
final class OverlayJar {
  private static final String SUFFIX = ".class";

  private OverlayJar() {}

  /** The classes in the jar, or null if it is missing or damaged. */
  static @Nullable Map<String, byte[]> read(Path jar) {
    if (!Files.exists(jar)) {
      return null;
    }
    Map<String, byte[]> classes = new TreeMap<>();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        byte[] content = zip.getInputStream(entry).readAllBytes();
        CRC32 checksum = new CRC32();
        checksum.update(content);
        if (checksum.getValue() != entry.getCrc()) {
          throw new ZipException("bad checksum");
        }
        String name = entry.getName();
        if (name.endsWith(SUFFIX)) {
          classes.put(name.substring(0, name.length() - SUFFIX.length()), content);
        }
      }
      return classes;
    } catch (IOException e) {
      CacheFolder.ofThisJvm().discardDamaged(jar);
      return null;
    }
  }

  static byte[] pack(Map<String, byte[]> classes, Map<String, Path> origins) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JarOutputStream jar = new JarOutputStream(bytes)) {
      jar.setLevel(Deflater.BEST_SPEED);
      jar.putNextEntry(entry(JarFile.MANIFEST_NAME));
      manifest(origins).write(jar);
      for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
        jar.putNextEntry(entry(entry.getKey() + SUFFIX));
        jar.write(entry.getValue());
      }
    }
    return bytes.toByteArray();
  }

  /** One without a time would get the local time, which settles the JVM's default zone. */
  private static JarEntry entry(String name) {
    JarEntry entry = new JarEntry(name);
    entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
    return entry;
  }

  /** A package takes its version from the jar of its first class, which may now be this one. */
  private static Manifest manifest(Map<String, Path> origins) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    for (Map.Entry<String, Path> origin : origins.entrySet()) {
      String name = origin.getKey();
      manifest
          .getEntries()
          .put(
              name.substring(0, name.lastIndexOf('/') + 1),
              CodeSources.manifestOf(origin.getValue()));
    }
    return manifest;
  }
}
