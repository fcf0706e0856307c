package dev.touchpaper.core.files;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Folders as wholes. */
public final class Folders {
  private Folders() {}

  /** The files under a folder, in order; none if it does not exist. Links are followed. */
  public static SortedMap<Path, BasicFileAttributes> filesUnder(Path folder, Predicate<Path> enter)
      throws IOException {
    SortedMap<Path, BasicFileAttributes> files = new TreeMap<>();
    Files.walkFileTree(
        folder,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path each, BasicFileAttributes attributes) {
            return each.equals(folder) || enter.test(each)
                ? FileVisitResult.CONTINUE
                : FileVisitResult.SKIP_SUBTREE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            files.put(file, attributes);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException missingOrALoop) {
            return FileVisitResult.CONTINUE;
          }
        });
    return files;
  }

  public static Set<Path> filesUnder(Path folder) throws IOException {
    return filesUnder(folder, each -> true).keySet();
  }

  /** The class files in these folders by internal name, the first of each name. */
  public static SortedMap<String, Path> classesIn(List<Path> folders) throws IOException {
    SortedMap<String, Path> classes = new TreeMap<>();
    for (Path folder : folders) {
      for (Path file : filesUnder(folder)) {
        String name = resourceName(folder, file);
        if (name.endsWith(".class") && !name.endsWith("module-info.class")) {
          classes.putIfAbsent(name.substring(0, name.length() - ".class".length()), file);
        }
      }
    }
    return classes;
  }

  public static String resourceName(Path folder, Path file) {
    return folder.relativize(file).toString().replace(File.separatorChar, '/');
  }

  /** Deletes what it can, and does not follow links. */
  public static void delete(Path tree) {
    if (Files.isDirectory(tree, LinkOption.NOFOLLOW_LINKS)) {
      for (String name : Objects.requireNonNullElse(tree.toFile().list(), new String[0])) {
        delete(tree.resolve(name));
      }
    }
    tree.toFile().delete();
  }
}
