package dev.touchpaper.core.cache;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lists the files in a cache that Touchpaper made, which are the only ones that it may delete. */
final class Inventory {
  /** A {@link Key}, or a draft of this or an earlier version. */
  private static final Pattern OWN_ENTRY = Pattern.compile("[0-9a-f]{32}|draft\\d+");

  private static final Pattern DRAFT = Pattern.compile("draft(\\d{1,9})\\..*");

  /**
   * One file.
   *
   * @param entry see {@link CacheFolder#entryOf}
   */
  record Item(Path file, String section, String entry, long size, FileTime lastUsed) {
    /** A draft is named by the id of the process that writes it. */
    boolean isBeingWritten() {
      Matcher draft = DRAFT.matcher(String.valueOf(file.getFileName()));
      return draft.matches() && ProcessHandle.of(Long.parseLong(draft.group(1))).isPresent();
    }
  }

  private Inventory() {}

  /** The least recently used first. Links within the folder are neither listed nor followed. */
  static List<Item> of(Path root) throws IOException {
    List<Item> items = new ArrayList<>();
    if (!Files.isDirectory(root)) {
      return items;
    }
    Path real = root.toRealPath();
    Files.walkFileTree(
        real,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            Path relative = real.relativize(file);
            String section = relative.getName(0).toString();
            String entry = CacheFolder.entryOf(relative);
            if (attributes.isRegularFile()
                && !section.equals(CacheFolder.LOCKS)
                && OWN_ENTRY.matcher(entry).matches()) {
              FileTime used =
                  Collections.max(
                      List.of(attributes.lastAccessTime(), attributes.lastModifiedTime()));
              items.add(new Item(file, section, entry, attributes.size(), used));
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException deletedMeanwhile) {
            return FileVisitResult.CONTINUE;
          }
        });
    items.sort(Comparator.comparing(Item::lastUsed));
    return items;
  }
}
