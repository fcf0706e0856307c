package dev.touchpaper.engine.start;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Keeps class files from before Java 6 out of an archive. With them in it, a JVM can crash once an
 * agent has redefined any class (JDK-8342303). The JVM has no way to leave a class out, so a jar
 * ahead of the others has an empty file in the place of each.
 */
final class OldClasses {
  private static final int JAVA_6 = 50;
  private static final int VERSION_END = 8;

  private OldClasses() {}

  static byte[] jarThatHides(List<Path> jars) throws IOException {
    Set<String> old = new TreeSet<>();
    for (Path each : jars) {
      try (ZipFile jar = new ZipFile(each.toFile())) {
        for (ZipEntry entry : Collections.list(jar.entries())) {
          if (entry.getName().endsWith(".class") && isOld(jar, entry)) {
            old.add(entry.getName());
          }
        }
      }
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JarOutputStream hiding = new JarOutputStream(bytes, new Manifest())) {
      for (String name : old) {
        hiding.putNextEntry(new ZipEntry(name));
      }
    }
    return bytes.toByteArray();
  }

  private static boolean isOld(ZipFile jar, ZipEntry classFile) throws IOException {
    try (InputStream in = jar.getInputStream(classFile)) {
      byte[] header = in.readNBytes(VERSION_END);
      return header.length == VERSION_END
          && ByteBuffer.wrap(header).getShort(VERSION_END - Short.BYTES) < JAVA_6;
    }
  }
}
