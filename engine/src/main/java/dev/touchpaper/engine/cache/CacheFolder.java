package dev.touchpaper.engine.cache;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.engine.Option;
import dev.touchpaper.engine.support.Notices;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The user's cache folder. Everything in it can be made again, so no failure here reaches a test.
 * Files appear whole or not at all, which lets processes share the folder and be killed at any
 * time.
 */
public final class CacheFolder {
  private static final long DEFAULT_MEGABYTES = 2048;

  /** The option may name a folder that holds other things too, and trimming deletes. */
  private static final String LAYOUT = "touchpaper-1";

  private static @Nullable CacheFolder instance;

  private final Path root;
  private final long limit;

  CacheFolder(Path folder, long limit) {
    this.root = folder.toAbsolutePath().resolve(LAYOUT);
    this.limit = limit;
  }

  public static synchronized CacheFolder get() {
    if (instance == null) {
      Optional<String> folder = Option.CACHE.value();
      Optional<String> megabytes = Option.CACHE_SIZE.value();
      instance =
          new CacheFolder(
              folder.isPresent() ? Path.of(folder.get()) : defaultFolder(),
              (megabytes.isPresent() ? Long.parseLong(megabytes.get()) : DEFAULT_MEGABYTES) << 20);
    }
    return instance;
  }

  /** A cache that is not this JVM's. */
  public static CacheFolder in(Path folder) {
    return new CacheFolder(folder, DEFAULT_MEGABYTES << 20);
  }

  private static Path defaultFolder() {
    for (String variable : List.of("XDG_CACHE_HOME", "LOCALAPPDATA")) {
      String folder = System.getenv(variable);
      if (folder != null && !folder.isEmpty()) {
        return Path.of(folder, "touchpaper");
      }
    }
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    return Path.of(home, ".cache", "touchpaper");
  }

  /** The folder as the user names it. */
  public Path path() {
    return requireNonNull(root.getParent());
  }

  public long megabytes() {
    return limit >> 20;
  }

  public Path resolve(String section, String name) {
    return root.resolve(section).resolve(name);
  }

  /** Returns whether the file was written. */
  public boolean write(Path file, byte[] content) {
    try {
      Path draft = draftFor(file);
      Files.write(draft, content);
      publish(draft, file);
      return true;
    } catch (IOException e) {
      Notices.note("the cache in " + path() + " cannot be written");
      return false;
    }
  }

  /** A new, empty file that only the user can read, to be filled and then {@link #publish}ed. */
  public Path draftFor(Path file) throws IOException {
    return Files.createTempFile(createFolderOf(file), "draft", null);
  }

  public void publish(Path draft, Path file) throws IOException {
    if (isPosix()) {
      Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rw-------"));
    }
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Opens a file that is only there to be locked. */
  public FileChannel openLock(String name) throws IOException {
    Path file = resolve("locks", name);
    createFolderOf(file);
    return FileChannel.open(
        file,
        Set.of(StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE),
        permissions("rw-------"));
  }

  public void discardDamaged(Path file) {
    Notices.note("damaged files in the cache were passed over");
    try {
      Files.deleteIfExists(file);
    } catch (IOException ignored) {
      // A read-only cache keeps the file, and it is passed over each time.
    }
  }

  /** Deletes the least recently used files until the folder is within its size. */
  public void trim() throws IOException {
    trimTo(limit);
  }

  public void trimInBackground() {
    Thread thread =
        new Thread(
            () -> {
              try {
                trim();
              } catch (IOException ignored) {
                // The next run that adds to the cache tries again.
              }
            },
            "touchpaper-cache-trim");
    thread.setDaemon(true);
    thread.start();
  }

  public void clear() throws IOException {
    trimTo(-1);
  }

  public long size() throws IOException {
    return entries().stream().mapToLong(Entry::size).sum();
  }

  private void trimTo(long bytes) throws IOException {
    List<Entry> entries = entries();
    long size = entries.stream().mapToLong(Entry::size).sum();
    entries.sort(Comparator.comparing(Entry::lastUsed));
    for (Entry entry : entries) {
      // Windows refuses to delete a file that is in use; the next oldest goes in its place.
      if (size > bytes && entry.file.toFile().delete()) {
        size -= entry.size;
      }
    }
  }

  private record Entry(Path file, long size, FileTime lastUsed) {}

  private List<Entry> entries() throws IOException {
    List<Entry> entries = new ArrayList<>();
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (!file.startsWith(root.resolve("locks"))) {
              FileTime used =
                  Collections.max(
                      List.of(attributes.lastAccessTime(), attributes.lastModifiedTime()));
              entries.add(new Entry(file, attributes.size(), used));
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException deletedMeanwhile) {
            return FileVisitResult.CONTINUE;
          }
        });
    return entries;
  }

  private Path createFolderOf(Path file) throws IOException {
    Path folder = requireNonNull(file.getParent());
    return Files.isDirectory(folder)
        ? folder
        : Files.createDirectories(folder, permissions("rwx------"));
  }

  private FileAttribute<?>[] permissions(String permissions) {
    return isPosix()
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
        }
        : new FileAttribute<?>[0];
  }

  private boolean isPosix() {
    return root.getFileSystem().supportedFileAttributeViews().contains("posix");
  }
}
