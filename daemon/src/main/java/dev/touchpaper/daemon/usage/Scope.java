package dev.touchpaper.daemon.usage;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.settings.Option;
import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.engine.recording.EventLog;
import dev.touchpaper.engine.support.Handover;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which classes are the project's, and which files could be different in a later run. */
final class Scope {
  /** As the JDK and Spark name a temporary file: with a random long, or a UUID. */
  private static final Pattern RANDOM_NAME =
      Pattern.compile("\\d{14}|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /** For each temporary file with such a name, whether this JVM, in any run, has made it. */
  private static final Map<Path, Boolean> MADE_HERE = new ConcurrentHashMap<>();

  /** By internal name. */
  final Map<String, Path> projectClasses;

  private final Path project;

  private final Set<String> packages = new HashSet<>();
  private final List<Path> classFolders = new ArrayList<>();
  private final Set<Path> ignored = new HashSet<>();
  private final Set<Path> temporaryFolders = new HashSet<>();

  Scope(Map<String, Path> projectClasses, Path project, List<Path> classPath, List<Path> own) {
    this.projectClasses = projectClasses;
    this.project = project;
    projectClasses.keySet().forEach(name -> packages.add(packageOf(name)));
    classPath.forEach(entry -> (Files.isRegularFile(entry) ? ignored : classFolders).add(entry));
    ignored.addAll(own);
    ignored.add(CacheFolder.ofThisJvm().path());
    Settings.ofThisJvm()
        .value(Option.REPORT)
        .ifPresent(folder -> ignored.add(Path.of(folder, EventLog.FOLDER).toAbsolutePath()));
    Handover.LARGE_TASKS.value().map(Path::of).ifPresent(ignored::add);
    Stream.of("/proc", "/sys", "/dev", System.getProperty("java.home"))
        .forEach(path -> ignored.add(Path.of(path)));
    // The JDK keeps to the folder that it started with, and Spark follows the build's property.
    Stream.of("/tmp", "/dev/shm", System.getProperty("java.io.tmpdir"))
        .forEach(path -> temporaryFolders.add(Path.of(path).toAbsolutePath().normalize()));
  }

  /** Where a class would be if it were added to one of the project's packages. */
  List<Path> placesFor(String absentClass) {
    return packages.contains(packageOf(absentClass))
        ? classFolders.stream().map(folder -> folder.resolve(absentClass + ".class")).toList()
        : List.of();
  }

  private static String packageOf(String name) {
    return name.substring(0, name.lastIndexOf('/') + 1);
  }

  /** To be asked before the file is opened or made. */
  boolean canChange(Path file) {
    for (Path each = file; each != null && !each.equals(project); each = each.getParent()) {
      if (ignored.contains(each)) {
        return false;
      }
      if (temporaryFolders.contains(each)) {
        return !isScratch(file, each) && !Caller.unpacksNativeCode();
      }
    }
    return true;
  }

  /** No later run will come upon a file with a random name that was not there before. */
  private static boolean isScratch(Path file, Path temporaryFolder) {
    Path each = temporaryFolder;
    for (Path name : temporaryFolder.relativize(file)) {
      each = each.resolve(name);
      if (RANDOM_NAME.matcher(name.toString()).find()
          && MADE_HERE.computeIfAbsent(
              each, first -> Files.notExists(first, LinkOption.NOFOLLOW_LINKS))) {
        return true;
      }
    }
    return false;
  }
}
