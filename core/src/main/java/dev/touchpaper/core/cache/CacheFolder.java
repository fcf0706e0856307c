package dev.touchpaper.core.cache;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.core.settings.Settings;
import dev.touchpaper.core.status.Notices;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The user's cache folder. Everything in it can be made again, so no failure here reaches a test.
 * Files appear whole or not at all, which lets processes share the folder and be killed at any
 * time.
 *
 * <p>An entry is the files in a section that are named by one {@link Key}, with any suffix, or that
 * are in a folder of that name. Nothing else is ever deleted.
 */
public final class CacheFolder {
  /** The option may name a folder that holds other things too, and trimming deletes. */
  private static final String LAYOUT = "touchpaper-1";

  /** Where 0.1.0 kept compiled code in clear, and with it the literals of queries. */
  private static final String UNENCRYPTED_CODE = "bytecode";

  static final String LOCKS = "locks";

  private static @Nullable CacheFolder instance;

  private final Path root;
  private final long limit;
  private final Holds holds = new Holds(this);

  CacheFolder(Path folder, long limit) {
    this.root = folder.toAbsolutePath().resolve(LAYOUT);
    this.limit = limit;
  }

  /** One for all the hooks in a JVM, since they must share its holds. */
  public static synchronized CacheFolder ofThisJvm() {
    if (instance == null) {
      instance = of(Settings.ofThisJvm());
    }
    return instance;
  }

  public static CacheFolder of(Settings settings) {
    return new CacheFolder(settings.cacheFolder(), settings.cacheMegabytes() << 20);
  }

  /** With the default size. */
  public static CacheFolder in(Path folder) {
    return new CacheFolder(folder, Settings.DEFAULTS.cacheMegabytes() << 20);
  }

  /** The folder as the user names it. */
  public Path path() {
    return requireNonNull(root.getParent());
  }

  /** Whether a file is in this folder, by whatever links either is reached. */
  public boolean contains(Path file) throws IOException {
    return Files.exists(root) && file.toRealPath().startsWith(root.toRealPath());
  }

  public long megabytes() {
    return limit >> 20;
  }

  public Path resolve(String section, String name) {
    return root.resolve(section).resolve(name);
  }

  /**
   * Keeps a file's entry from being trimmed or cleared while this process runs. Call it before
   * looking whether the file is there, but not before {@code main} in the JVM that runs the
   * program: a JVM's first channel settles {@code java.net.preferIPv4Stack}.
   */
  public void hold(Path file) {
    if (file.startsWith(root)) {
      holds.hold(entryOf(root.relativize(file)));
    }
  }

  /** Undoes every {@link #hold} of this process. */
  public void release() throws IOException {
    holds.releaseAll();
  }

  /** The name of the entry that a file is part of, given its path from the root. */
  static String entryOf(Path relative) {
    String name = relative.getNameCount() > 1 ? relative.getName(1).toString() : "";
    return name.contains(".") ? name.substring(0, name.indexOf('.')) : name;
  }

  /**
   * Returns whether the file was written. It opens no channel, since the program's {@code main} may
   * not have begun.
   */
  public boolean write(Path file, byte[] content) {
    try {
      Path draft = draftBeside(file);
      try (OutputStream out = new FileOutputStream(draft.toFile())) {
        out.write(content);
      }
      publish(draft, file);
      return true;
    } catch (IOException e) {
      Notices.note("the cache in " + path() + " cannot be written");
      return false;
    }
  }

  /**
   * A new, empty file to be filled and then {@link #publish}ed. It stays while this process runs.
   */
  public Path draftFor(Path file) throws IOException {
    return Files.createFile(draftBeside(file), permissions("rw-------"));
  }

  /**
   * Not a temporary file's name, which would start the JDK's cryptography before the program's
   * main.
   */
  private Path draftBeside(Path file) throws IOException {
    String unique = Long.toUnsignedString(new Random().nextLong());
    return createFolderOf(file)
        .resolve("draft" + ProcessHandle.current().pid() + "." + unique + ".tmp");
  }

  public void publish(Path draft, Path file) throws IOException {
    if (isPosix()) {
      Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rw-------"));
    }
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Opens a file that is only there to be locked. */
  public FileChannel openLock(String name) throws IOException {
    Path file = resolve(LOCKS, name);
    createFolderOf(file);
    return FileChannel.open(
        file,
        Set.of(StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE),
        permissions("rw-------"));
  }

  /** Makes an empty file that, like a lock, trimming leaves alone. */
  public File createMarker(String name) throws IOException {
    Path file = resolve(LOCKS, name);
    createFolderOf(file);
    new FileOutputStream(file.toFile()).close();
    return file.toFile();
  }

  public void discardDamaged(Path file) {
    Notices.note("damaged files in the cache were passed over");
    try {
      Files.deleteIfExists(file);
    } catch (IOException ignored) {
      // A read-only cache keeps the file, and it is passed over each time.
    }
  }

  /**
   * Deletes the least recently used files that nobody holds, until the folder is within its size.
   */
  public void trim() throws IOException {
    trimTo(limit);
  }

  /** Deletes what an earlier version stored in clear. */
  public void purgeUnencrypted() {
    Path section = root.resolve(UNENCRYPTED_CODE);
    if (Files.isDirectory(section)) {
      try {
        for (Inventory.Item item : Inventory.of(root)) {
          if (item.section().equals(UNENCRYPTED_CODE)) {
            Files.deleteIfExists(item.file());
          }
        }
        Files.delete(section);
      } catch (IOException ignored) {
        // The cache is read-only, or the folder has a file that is not Touchpaper's.
      }
    }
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

  /** Deletes every file that nobody holds. */
  public void clear() throws IOException {
    trimTo(-1);
  }

  public long size() throws IOException {
    return sizeOf(Inventory.of(root));
  }

  private static long sizeOf(List<Inventory.Item> items) {
    return items.stream().mapToLong(Inventory.Item::size).sum();
  }

  private void trimTo(long bytes) throws IOException {
    List<Inventory.Item> items = Inventory.of(root);
    long size = sizeOf(items);
    for (Inventory.Item item : items) {
      if (size > bytes
          && !item.isBeingWritten()
          && holds.deleteUnlessHeld(item.entry(), item.file())) {
        size -= item.size();
      }
    }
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
