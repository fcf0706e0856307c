package dev.touchpaper.engine.shortcuts.localfiles;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Arg;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.Redirect;
import dev.touchpaper.engine.hook.Self;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Shell;
import org.jspecify.annotations.Nullable;

/** These run always: Hadoop's file system is in use before a context starts and after it stops. */
public final class LocalFileHooks {
  private static final String RAW = "org.apache.hadoop.fs.RawLocalFileSystem";
  private static final String LOAD_PERMISSIONS =
      RAW + "$DeprecatedRawLocalFileStatus#loadPermissionInfoByNonNativeIO";
  private static final int SET_USER_AND_GROUP_ID = 06000;
  private static final int DIRECTORY = 040000;
  private static final int STICKY = 01000;
  private static final boolean HAS_MODES =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

  private LocalFileHooks() {}

  @Always
  @Instead(RAW + "#setPermission")
  public static boolean chmod(
      @Self RawLocalFileSystem files,
      @Arg(0) org.apache.hadoop.fs.Path path,
      @Arg(1) FsPermission permission) {
    try {
      if (HAS_MODES) {
        Path file = files.pathToFile(path).toPath();
        int mode = (Integer) Files.getAttribute(file, "unix:mode");
        // As chmod does, keep these bits on a directory.
        int kept = (mode & DIRECTORY) == 0 ? 0 : mode & SET_USER_AND_GROUP_ID;
        Files.setAttribute(file, "unix:mode", kept | permission.toShort());
      } else if (Shell.hasWinutilsPath()) {
        return false;
      }
      Shortcut.LOCAL_FILES.ran();
      return true;
    } catch (IOException | InvalidPathException e) {
      return false;
    }
  }

  /** On Windows even naming the command fails without {@code winutils}. */
  @Always
  @Redirect(value = LOAD_PERMISSIONS, call = "org.apache.hadoop.util.Shell#getGetPermissionCommand")
  public static String[] listCommand() {
    return HAS_MODES || Shell.hasWinutilsPath() ? Shell.getGetPermissionCommand() : new String[0];
  }

  /** Returns the start of what {@code ls -ld} prints, for Hadoop to parse. */
  @Always
  @Redirect(value = LOAD_PERMISSIONS, call = "org.apache.hadoop.fs.FileUtil#execCommand")
  public static String list(File file, String[] command) throws IOException {
    if (command.length == 0) {
      String owner = System.getProperty("user.name");
      return String.join("|", "-rwxr-xr-x", "1", owner, owner); // As winutils separates them.
    }
    try {
      if (HAS_MODES) {
        Map<String, Object> read = Files.readAttributes(file.toPath(), "unix:mode,owner,group");
        int mode = (Integer) requireNonNull(read.get("mode"));
        if ((mode & SET_USER_AND_GROUP_ID) == 0) {
          Shortcut.LOCAL_FILES.ran();
          return "-"
              + new FsPermission((short) (mode & (STICKY | 0777)))
              + " 1 "
              + read.get("owner")
              + " "
              + read.get("group");
        }
      }
    } catch (IOException | InvalidPathException ignored) {
      // The command says why.
    }
    String[] withFile = Arrays.copyOf(command, command.length + 1);
    withFile[command.length] = file.getCanonicalPath();
    return Shell.execCommand(withFile);
  }

  @Always
  @Instead("org.apache.hadoop.fs.FileUtil#readLink")
  public static @Nullable String readLink(@Arg(0) @Nullable File file) {
    try {
      return file == null ? null : Files.readSymbolicLink(file.toPath()).toString().trim();
    } catch (IOException | InvalidPathException notALink) {
      return "";
    }
  }

  /** Windows only: Hadoop asks its native library, and fails if that is missing. */
  @Always
  @Redirect(
      value = "org.apache.hadoop.fs.FileUtil#canRead",
      call = "org.apache.hadoop.io.nativeio.NativeIO$Windows#access")
  public static boolean canRead(String path, Object right) {
    return Files.isReadable(Path.of(path));
  }

  @Always
  @Instead("org.apache.spark.network.util.JavaUtils#deleteRecursivelyUsingUnixNative")
  public static boolean removeTree(@Arg(0) File folder) {
    try (Stream<Path> tree = Files.walk(folder.toPath())) {
      for (Path file : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
      Shortcut.LOCAL_FILES.ran();
      return true;
    } catch (IOException | UncheckedIOException | InvalidPathException e) {
      return false;
    }
  }
}
