package dev.touchpaper.core.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The sizes and times of change of some files, by path. */
public final class Stamps {
  public static final String ABSENT = "absent";

  private Stamps() {}

  public static String of(Path file) {
    try {
      return of(Files.readAttributes(file, BasicFileAttributes.class));
    } catch (IOException e) {
      return ABSENT;
    }
  }

  private static String of(BasicFileAttributes file) {
    return file.size() + " " + file.lastModifiedTime().to(TimeUnit.MICROSECONDS);
  }

  public static Map<String, String> of(Collection<Path> files) {
    Map<String, String> stamps = new TreeMap<>();
    for (Path file : files) {
      stamps.put(file.toString(), of(file));
    }
    return stamps;
  }

  /** Of the files under some folders whose names end in the suffix. */
  public static Map<String, String> under(List<Path> folders, String suffix, Predicate<Path> enter)
      throws IOException {
    Map<String, String> stamps = new TreeMap<>();
    for (Path folder : folders) {
      for (Map.Entry<Path, BasicFileAttributes> file :
          Folders.filesUnder(folder, enter).entrySet()) {
        if (file.getKey().toString().endsWith(suffix)) {
          stamps.put(file.getKey().toString(), of(file.getValue()));
        }
      }
    }
    return stamps;
  }

  public static Map<String, String> under(List<Path> folders, String suffix) throws IOException {
    return under(folders, suffix, each -> true);
  }

  /** The paths that were added, removed or changed. */
  public static SortedSet<String> differing(Map<String, String> before, Map<String, String> now) {
    SortedSet<String> paths = new TreeSet<>(before.keySet());
    paths.addAll(now.keySet());
    paths.removeIf(path -> Objects.equals(before.get(path), now.get(path)));
    return paths;
  }
}
