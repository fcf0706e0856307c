package dev.touchpaper.daemon.pool;

import dev.touchpaper.core.cache.Key;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/**
 * The folder with one folder for each of the user's workers. Whoever can reach a worker's socket
 * can run code as the user, so it must be theirs alone.
 */
final class WorkerHome {
  /** Short, since a socket's whole path must fit in about a hundred bytes. */
  static final int DIGITS = 6;

  private WorkerHome() {}

  /** There is one for each cache folder. */
  static Path open(Path cache) throws IOException {
    String name = digest(System.getProperty("user.name") + cache);
    return claim(Path.of(System.getProperty("java.io.tmpdir"), "touchpaper-" + name));
  }

  static Path claim(Path home) throws IOException {
    if (!home.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      return Files.createDirectories(home); // Windows gives each user a temporary folder.
    }
    Set<PosixFilePermission> ownerOnly = PosixFilePermissions.fromString("rwx------");
    try {
      return Files.createDirectory(home, PosixFilePermissions.asFileAttribute(ownerOnly));
    } catch (FileAlreadyExistsException e) {
      PosixFileAttributes found =
          Files.readAttributes(home, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      if (!found.isDirectory()
          || !found.permissions().equals(ownerOnly)
          || (Integer) Files.getAttribute(home, "unix:uid")
              != new com.sun.security.auth.module.UnixSystem().getUid()) {
        throw new IOException(home + " is not a folder that is private to you; delete it", e);
      }
      return home;
    }
  }

  static String digest(String text) {
    return new Key().add(text).toString().substring(0, DIGITS);
  }
}
