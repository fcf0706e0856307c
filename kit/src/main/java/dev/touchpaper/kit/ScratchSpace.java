package dev.touchpaper.kit;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Hands out scratch locations, and deletes them. */
final class ScratchSpace {
  private static final String LOCAL = "file:";

  /** Those that last until the tests end, such as a fixture's. */
  private static final Set<String> OUTSTANDING = ConcurrentHashMap.newKeySet();

  private ScratchSpace() {}

  static String create(Launch launch) {
    if (launch.isRemote() && launch.scratch().isEmpty()) {
      throw new IllegalStateException(
          "Files on a cluster need a location that it shares with this machine. Set"
              + " touchpaper.scratch, for instance to an s3a:// or hdfs:// URI or a shared mount.");
    }
    String root = launch.scratch().orElseGet(() -> System.getProperty("java.io.tmpdir"));
    // Two letters at least, since C: is a drive.
    boolean hasScheme = root.matches("\\p{Alpha}[\\w+.-]+:.*");
    String base = hasScheme ? root : LOCAL + Path.of(root).toAbsolutePath().toUri().getPath();
    String scratch = base.replaceFirst("/$", "") + "/touchpaper-" + UUID.randomUUID();
    OUTSTANDING.add(scratch);
    return scratch;
  }

  static void delete(String location, Backend backend) {
    OUTSTANDING.remove(location);
    try {
      if (location.startsWith(LOCAL)) {
        deleteLocal(new File(location.substring(LOCAL.length())).toPath());
      } else {
        backend.deleteRemote(location);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot delete the scratch folder", e);
    }
  }

  static void deleteAll(Backend backend) {
    OUTSTANDING.forEach(scratch -> delete(scratch, backend));
  }

  private static void deleteLocal(Path folder) throws IOException {
    if (Files.exists(folder)) {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }
}
