package dev.touchpaper.python.selection;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.jvm.JdkInternals;
import dev.touchpaper.daemon.usage.Setup;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;

/** Tells one set of installed Python packages from another, wherever either is installed. */
final class InstalledPackages {
  private static final String HASH = ",sha256=";

  private InstalledPackages() {}

  /** A digest of a {@code site-packages} folder. */
  static String in(Path folder, Path project) throws IOException {
    Key key = new Key();
    String[] names = Objects.requireNonNullElse(folder.toFile().list(), new String[0]);
    for (String name : new TreeSet<>(List.of(names))) {
      Path entry = folder.resolve(name);
      if (!name.equals("__pycache__")) {
        key.add(name);
      }
      if (saysWhereCodeIs(name) && Files.isRegularFile(entry)) {
        key.add(Setup.portable(new String(Files.readAllBytes(entry), UTF_8), project));
      } else if (name.endsWith(".dist-info") && Files.exists(entry.resolve("RECORD"))) {
        addFiles(folder, entry.resolve("RECORD"), key);
      }
    }
    return key.toString();
  }

  /** As for an editable install, whose modules count as the project's. */
  private static boolean saysWhereCodeIs(String name) {
    return name.endsWith(".pth") || name.startsWith("__editable__");
  }

  /** By the hashes that pip wrote down, but for modules that have been written since. */
  private static void addFiles(Path folder, Path record, Key key) throws IOException {
    long installed = record.toFile().lastModified();
    for (String line : Files.readAllLines(record)) {
      int end = line.lastIndexOf(HASH);
      String name = line.substring(0, Math.max(end, 0));
      // Scripts, and the files that say where a package came from, have paths of this machine.
      if (end > 0
          && !name.startsWith("../")
          && !name.contains(".dist-info/")
          && !saysWhereCodeIs(name)) {
        File file = new File(folder.toFile(), name);
        boolean isEdited = name.endsWith(".py") && file.lastModified() > installed;
        key.add(name)
            .add(
                isEdited
                    ? hashOf(file)
                    : line.substring(end + HASH.length(), line.lastIndexOf(',')));
      }
    }
  }

  private static String hashOf(File file) throws IOException {
    byte[] hash = JdkInternals.sha256().digest(Files.readAllBytes(file.toPath()));
    return Base64.getUrlEncoder().withoutPadding().encodeToString(hash);
  }
}
