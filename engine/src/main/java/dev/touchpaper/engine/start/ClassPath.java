package dev.touchpaper.engine.start;

import dev.touchpaper.core.files.CodeSources;
import dev.touchpaper.core.files.Folders;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.jar.Attributes;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * A class path, split by how often its parts change.
 *
 * @param libraries jars that outlast a build, and so are worth archiving
 * @param project folders, and jars that the next build will replace
 */
record ClassPath(List<Path> libraries, List<Path> project) {
  static final String VERSIONS = "META-INF/versions/";

  private static final Set<String> BUILD_FOLDERS = Set.of("target", "libs");

  static ClassPath parse(String classPath) throws IOException {
    List<Path> entries = new ArrayList<>();
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      entries.add(Path.of(entry).toAbsolutePath().normalize());
    }
    if (entries.size() == 1 && isJar(entries.get(0))) {
      entries.addAll(linkedFrom(entries.get(0))); // Surefire's jar is a manifest and no more.
    }
    List<Path> libraries = new ArrayList<>();
    List<Path> project = new ArrayList<>();
    for (Path entry : new LinkedHashSet<>(entries)) {
      if (isJar(entry) && !isRebuilt(entry)) {
        libraries.add(entry);
      } else if (isJar(entry) || Files.isDirectory(entry)) {
        project.add(entry);
      }
    }
    return new ClassPath(libraries, project);
  }

  /** A jar, and every jar and folder that its manifest leads to. */
  static List<Path> reachedFrom(Path jar) throws IOException {
    List<Path> reached = new ArrayList<>(List.of(jar));
    for (int i = 0; i < reached.size(); i++) {
      if (Files.isRegularFile(reached.get(i))) {
        for (Path linked : linkedFrom(reached.get(i))) {
          if ((Files.isDirectory(linked) || isJar(linked)) && !reached.contains(linked)) {
            reached.add(linked);
          }
        }
      }
    }
    return reached;
  }

  /** The local files that a jar's manifest adds to the class path. */
  private static List<Path> linkedFrom(Path jar) throws IOException {
    String links = CodeSources.manifestOf(jar).getValue(Attributes.Name.CLASS_PATH);
    List<Path> entries = new ArrayList<>();
    for (StringTokenizer words = new StringTokenizer(links == null ? "" : links);
        words.hasMoreTokens(); ) {
      URL link = new URL(jar.toUri().toURL(), words.nextToken());
      if (link.getProtocol().equals("file")) {
        entries.add(CodeSources.toPath(link).normalize());
      }
    }
    return entries;
  }

  /** The JVM passes over any other file on a class path, such as a POM or a native library. */
  private static boolean isJar(Path entry) {
    if (entry.toString().endsWith(".jar")) {
      return Files.isRegularFile(entry); // Opening hundreds would slow each start.
    }
    try (ZipFile unused = new ZipFile(entry.toFile())) {
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private static boolean isRebuilt(Path jar) {
    String name = String.valueOf(jar.getFileName());
    Path folder = jar.getParent();
    return name.contains("-SNAPSHOT")
        || name.startsWith("surefirebooter")
        || (folder != null && BUILD_FOLDERS.contains(String.valueOf(folder.getFileName())));
  }

  /** The resource names of the class files in these jars and folders. */
  static List<String> classesIn(List<Path> entries) throws IOException {
    List<String> names = new ArrayList<>();
    for (Path entry : entries) {
      if (Files.isDirectory(entry)) {
        Folders.classesIn(List.of(entry)).keySet().forEach(name -> names.add(name + ".class"));
      } else {
        try (ZipFile jar = new ZipFile(entry.toFile())) {
          for (ZipEntry file : Collections.list(jar.entries())) {
            if (isClass(file.getName())) {
              names.add(file.getName());
            }
          }
        }
      }
    }
    return names;
  }

  /** Of the class in a jar's entry, which may be one for a certain JDK. */
  static String internalName(String entry) {
    int start = entry.startsWith(VERSIONS) ? entry.indexOf('/', VERSIONS.length()) + 1 : 0;
    return entry.substring(start, entry.length() - ".class".length());
  }

  static boolean isClass(String name) {
    return name.endsWith(".class") && !name.endsWith("module-info.class");
  }
}
