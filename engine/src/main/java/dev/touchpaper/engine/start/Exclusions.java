package dev.touchpaper.engine.start;

import dev.touchpaper.core.files.CodeSources;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The classes that must stay out of an archive. The JVM has no way to leave one out, so a jar ahead
 * of the others has an empty file in the place of each.
 *
 * <ul>
 *   <li>Those of a jar that seals its packages, as Derby's does. An archived class comes from its
 *       jar's real path. Where a manifest, such as Surefire's, names the jar through a symbolic
 *       link, the next class of that package would seem to come from another jar, and fail to load.
 *   <li>Those from before Java 6, if an agent redefines any class: the JVM can then crash
 *       (JDK-8342303).
 *   <li>Those that a multi-release jar has for a certain JDK, if an agent has a transformer. The
 *       JVM looks for an archived class's file under its plain name to show it to the transformer,
 *       and crashes if there is none.
 * </ul>
 */
final class Exclusions {
  private static final int JAVA_6 = 50;
  private static final int VERSION_END = 8;

  private Exclusions() {}

  static byte[] jarThatHides(List<Path> jars, boolean besideAgents) throws IOException {
    Set<Path> reached = new HashSet<>();
    for (Path jar : jars) {
      reached.addAll(ClassPath.reachedFrom(jar));
    }
    reached.removeIf(Files::isDirectory);
    Set<String> excluded = new TreeSet<>();
    for (Path each : reached) {
      boolean sealed = CodeSources.sealsPackages(each);
      try (ZipFile jar = new ZipFile(each.toFile())) {
        for (ZipEntry entry : Collections.list(jar.entries())) {
          if (ClassPath.isClass(entry.getName())
              && (sealed || (besideAgents && (isVersioned(entry) || isOld(jar, entry))))) {
            excluded.add(ClassPath.internalName(entry.getName()));
          }
        }
      }
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JarOutputStream hiding = new JarOutputStream(bytes, new Manifest())) {
      for (String name : excluded) {
        hiding.putNextEntry(new ZipEntry(name + ".class"));
      }
    }
    return bytes.toByteArray();
  }

  private static boolean isVersioned(ZipEntry classFile) {
    return classFile.getName().startsWith(ClassPath.VERSIONS);
  }

  private static boolean isOld(ZipFile jar, ZipEntry classFile) throws IOException {
    try (InputStream in = jar.getInputStream(classFile)) {
      byte[] header = in.readNBytes(VERSION_END);
      return header.length == VERSION_END
          && ByteBuffer.wrap(header).getShort(VERSION_END - Short.BYTES) < JAVA_6;
    }
  }
}
