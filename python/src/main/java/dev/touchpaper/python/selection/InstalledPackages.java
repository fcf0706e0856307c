package dev.touchpaper.python.selection;

import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.jvm.JdkInternals;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells one set of installed Python packages from another, wherever either is installed. */
final class InstalledPackages {
  /**
   * A line of a RECORD file that has a hash. Scripts, and the files that say where a package came
   * from or that an editable one is, have paths of this machine in them.
   */
  private static final Pattern RECORDED =
      Pattern.compile(
          "(?!\\.\\./|__editable__|.*\\.dist-info/|[^,]*\\.pth,)([^\"]+),sha256=([^,]+),\\d+");

  private InstalledPackages() {}

  /** A digest of a {@code site-packages} folder. */
  static String in(Path folder) throws IOException {
    Key key = new Key();
    for (String name :
        new TreeSet<>(List.of(Objects.requireNonNullElse(folder.toFile().list(), new String[0])))) {
      if (!name.equals("__pycache__")) {
        key.add(name);
      }
      Path record = folder.resolve(name).resolve("RECORD");
      if (name.endsWith(".dist-info") && Files.exists(record)) {
        addFiles(folder, record, key);
      }
    }
    return key.toString();
  }

  /** By the hashes that pip wrote down, but for files that have been written since. */
  private static void addFiles(Path folder, Path record, Key key) throws IOException {
    long installed = record.toFile().lastModified();
    for (String line : Files.readAllLines(record)) {
      Matcher entry = RECORDED.matcher(line);
      if (!line.endsWith(",") && entry.matches()) {
        File file = new File(folder.toFile(), entry.group(1));
        boolean isEdited = file.getName().endsWith(".py") && file.lastModified() > installed;
        key.add(entry.group(1)).add(isEdited ? hashOf(file) : entry.group(2));
      }
    }
  }

  private static String hashOf(File file) throws IOException {
    byte[] hash = JdkInternals.sha256().digest(Files.readAllBytes(file.toPath()));
    return Base64.getUrlEncoder().withoutPadding().encodeToString(hash);
  }
}
