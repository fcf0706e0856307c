package dev.touchpaper.engine.start;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.touchpaper.core.cache.ArchiveLock;
import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.jvm.ArgumentFile;
import dev.touchpaper.core.jvm.JavaLauncher;
import dev.touchpaper.core.launch.AgentEnvironment;
import dev.touchpaper.core.settings.Option;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes or refreshes a {@link ClassArchive} from the classes that a run loaded. That takes seconds,
 * so it is a process of its own, which the run starts as it ends and does not wait for.
 */
public final class ArchiveBuilder {
  /** Fewer new classes than this cost a run less than noticing them. */
  private static final int NEW_LINES_WORTH_A_REBUILD = 300;

  /**
   * These have no class file, and a JVM crashes if it takes one from an archive while an agent has
   * a transformer registered.
   */
  private static final String GENERATED_BY_THE_JDK = "BoundMethodHandle$Species_";

  private static final String LOADED_CLASSES = "loaded";
  private static final String JOB = "job";

  private static @Nullable ArchiveLock reservation;

  private ArchiveBuilder() {}

  /**
   * Notes which archive a run is for, and returns the flag that makes its JVM list the classes that
   * it loads.
   */
  static String prepare(ClassArchive archive, Path scratch) throws IOException {
    List<String> job = new ArrayList<>(List.of(JavaLauncher.classPath(archive.jars())));
    job.add(String.valueOf(archive.isBesideAgents()));
    job.addAll(archive.flags());
    Files.write(scratch.resolve(JOB), job);
    return "-XX:DumpLoadedClassList=" + scratch.resolve(LOADED_CLASSES);
  }

  private static ClassArchive preparedArchive(Path scratch) throws IOException {
    List<String> job = Files.readAllLines(scratch.resolve(JOB));
    List<Path> jars = Stream.of(job.get(0).split(File.pathSeparator)).map(Path::of).toList();
    return new ClassArchive(jars, job.subList(2, job.size()), Boolean.parseBoolean(job.get(1)));
  }

  /**
   * Has {@code cache wait} wait for this JVM too, so that it cannot overtake the builder that this
   * JVM is to start. Returns false if the cache is read-only.
   */
  static boolean reserve() {
    try {
      if (reservation == null) {
        reservation = ArchiveLock.joinQueue(CacheFolder.ofThisJvm());
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Starts a builder, which then owns the scratch folder, if one is needed. Returns whether. */
  static boolean startIfNeeded(boolean exists, Path scratch) throws IOException {
    if (!Files.exists(scratch.resolve(JOB)) || !reserve()) {
      return false;
    }
    if (exists) {
      Set<String> fresh = entries(scratch.resolve(LOADED_CLASSES));
      fresh.removeAll(entries(preparedArchive(scratch).classList()));
      if (fresh.size() < NEW_LINES_WORTH_A_REBUILD) {
        return false;
      }
    }
    CacheFolder cache = CacheFolder.ofThisJvm();
    List<String> words = new ArrayList<>(JavaLauncher.SHORT_LIVED);
    words.add("-D" + Option.CACHE.property() + "=" + cache.path());
    words.add("-D" + Option.CACHE_SIZE.property() + "=" + cache.megabytes());
    words.addAll(List.of("-cp", AgentEnvironment.engineJar().toString()));
    words.addAll(List.of(ArchiveBuilder.class.getName(), scratch.toString()));
    ProcessBuilder builder = quietJava(scratch.resolve("builder"), words);

    // It closes its output once it is in line for the lock, so that `cache wait` cannot overtake
    // it.
    builder.redirectOutput(ProcessBuilder.Redirect.PIPE).start().getInputStream().read();
    return true;
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path scratch = Path.of(arguments[0]);
    CacheFolder cache = CacheFolder.ofThisJvm();
    try (ArchiveLock lock = ArchiveLock.joinQueue(cache)) {
      // It holds the overlay from here, while the JVM that started this one still does.
      ClassArchive archive = preparedArchive(scratch);
      System.out.close();
      lock.awaitTurn();
      build(archive, scratch);
      cache.release();
      cache.trim();
    } finally {
      Folders.delete(scratch);
    }
  }

  private static void build(ClassArchive archive, Path scratch)
      throws IOException, InterruptedException {
    Set<String> entries = entries(archive.classList());
    int known = entries.size();
    entries.addAll(entries(scratch.resolve(LOADED_CLASSES)));
    boolean whole = archive.verifiedIndex() != null;
    if (whole && entries.size() - known < NEW_LINES_WORTH_A_REBUILD) {
      return; // Another worker of the same run came first.
    }
    CacheFolder cache = CacheFolder.ofThisJvm();
    cache.write(archive.classList(), (String.join("\n", entries) + "\n").getBytes(ISO_8859_1));
    if (!whole) {
      cache.write(
          archive.hidingJar(), Exclusions.jarThatHides(archive.jars(), archive.isBesideAgents()));
    }
    Path draft = cache.draftFor(archive.file());
    try {
      List<String> options = new ArrayList<>(archive.flags());
      options.add("-Xshare:dump");
      options.add("-XX:SharedClassListFile=" + archive.classList());
      options.add("-XX:SharedArchiveFile=" + draft);
      int[] jarOrder = JarOrder.busiestFirst(archive.jars(), entries);
      options.addAll(List.of("-cp", archive.classPath(jarOrder)));
      if (quietJava(scratch.resolve("dump"), options).start().waitFor() == 0) {
        archive.publish(draft, jarOrder);
      } else if (known > 0) {
        Files.delete(archive.classList()); // It may be damaged, so try this run's classes alone.
        build(archive, scratch);
      }
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** The lines of a class list that still mean the same when lists are merged. */
  private static Set<String> entries(Path classList) throws IOException {
    Set<String> entries = new LinkedHashSet<>();
    if (Files.exists(classList)) {
      String text = Files.readString(classList, ISO_8859_1);
      // A JVM that was killed leaves its last line unfinished.
      for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
        int id = line.indexOf(" id: ");
        if (!line.startsWith("#")
            && !line.startsWith("@cp ")
            && !line.contains(" source: ")
            && !line.contains(GENERATED_BY_THE_JDK)) {
          entries.add(id < 0 ? line : line.substring(0, id));
        }
      }
    }
    return entries;
  }

  private static ProcessBuilder quietJava(Path argumentFile, List<String> arguments)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(JavaLauncher.executable(), ArgumentFile.write(argumentFile, arguments));
    builder
        .environment()
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    return builder
        .directory(
            new File(System.getProperty("java.home"))) // Not the project's, which it would pin.
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectError(ProcessBuilder.Redirect.DISCARD);
  }
}
